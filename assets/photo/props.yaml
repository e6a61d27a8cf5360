# Props in millimetres. One with `lies: true` is modelled along z and laid on its side.
# A part is a `lathe` ([z, radius] pairs), a `slab` ([width, depth, height]) or a `wire` (a path).
# `colour` is a colour, or the name of a list from which each prop draws once.
finishes:  # roughness, metallic, specular
  gloss: [0.18, 0, 0.5]
  satin: [0.4, 0, 0.5]
  matt: [0.75, 0, 0.2]
  glass: [0.06, 0, 0.5]
  steel: [0.26, 1, 0.5]
props:
  pen:
    lies: true
    small: true
    colours: {body: ["#16181d", "#1b3a86", "#9c1c20", "#d9d9d6", "#1f5a3c", "#595d64"]}
    parts:
      - {lathe: [[0, 0], [0.3, 0.45], [2.4, 1], [2.5, 1.4], [8, 3], [14, 4.1], [14.2, 0]], colour: "#c9cacc", finish: steel}
      - {lathe: [[14, 0], [14.1, 4.3], [16, 4.8], [30, 4.6], [46, 5], [47, 4.6], [47.1, 0]], colour: "#1e1e20", finish: matt}
      - {lathe: [[18, 4.6], [18.5, 5], [19.2, 5], [19.7, 4.6]], repeat: [[6, 0, 0, 3]], colour: "#1e1e20", finish: matt}
      - {lathe: [[47, 4.6], [47.4, 5.1], [49.6, 5.1], [50, 4.6]], colour: "#c9cacc", finish: steel}
      - {lathe: [[50, 4.6], [50.4, 5], [90, 5.1], [127, 4.6], [130, 3.8], [130.2, 0]], colour: body, finish: gloss}
      - {lathe: [[130, 2.6], [138, 2.6], [139.2, 2], [139.6, 0]], colour: "#c9cacc", finish: steel}
      - {wire: [[-3.5, 0, 126], [-7, 0, 125], [-6.8, 0, 116], [-6.4, 0, 94], [-5, 0, 89], [-6.6, 0, 86]], radius: 0.55, flat: 3, colour: "#c9cacc", finish: steel}
  pencil:
    lies: true
    small: true
    colours: {body: ["#e2a417", "#e2a417", "#1d5236", "#a5241f", "#23407c", "#222224"]}
    parts:
      - {lathe: [[0, 0], [0.3, 0.25], [4.5, 1]], colour: "#38383b", finish: satin}
      - {lathe: [[4.5, 1], [21, 3.45], [21.1, 0]], colour: "#d6b286", finish: matt}
      - {lathe: [[18, 2.9], [21.5, 3.9], [150, 3.9], [150.1, 0]], sides: 6, colour: body, finish: satin}
      - {lathe: [[149, 3.2], [149.3, 3.95], [162, 3.95], [162.3, 3.2]], colour: "#bdb8a6", finish: steel}
      - {lathe: [[150.5, 3.9], [151, 4.2], [151.5, 3.9]], repeat: [[3, 0, 0, 1.2], [2, 0, 0, 7.2]], colour: "#bdb8a6", finish: steel}
      - {lathe: [[162, 3.4], [167, 3.4], [168.4, 2.6], [169, 0]], colour: "#cf7d78", finish: matt}
  marker:
    lies: true
    small: true
    colours: {ink: ["#1d3f96", "#b11f22", "#19191b", "#1c7a45"], body: ["#dcdcd8", "#a9abad", "#1d1d1f"]}
    parts:
      - {lathe: [[0, 0], [0.1, 4.6], [1.2, 6.2], [14, 7.6], [42, 8.8], [45, 8.8], [45.6, 7]], colour: ink, finish: satin}
      - {lathe: [[45, 7.4], [47, 7.4], [47.4, 8.3], [124, 8], [124.5, 7]], colour: body, finish: gloss}
      - {lathe: [[62, 8.2], [62.2, 8.32], [66, 8.32], [66.2, 8.1]], repeat: [[2, 0, 0, 44]], colour: ink, finish: gloss}
      - {lathe: [[124, 7.2], [133, 6.6], [134.4, 5.4], [134.5, 0]], colour: ink, finish: satin}
      - {wire: [[-5, 0, 6], [-9.6, 0, 8], [-10.4, 0, 20], [-10.2, 0, 42]], radius: 1, flat: 2.2, colour: ink, finish: satin}
  paperclip:
    small: true
    colours: {wire: ["#c4c5c7", "#c4c5c7", "#c4c5c7", "#c9a95c"]}
    parts:
      - wire: [[8, -2.2, 0], [-4, -2.2, 0], [-7, -2.2, 0], [-9.2, -1.4, 0], [-9.6, 0.4, 0], [-9, 2.2, 0], [-7, 3, 0], [-4, 3, 0],
               [10, 3, 0], [13, 3, 0], [15.4, 1.8, 0], [16.2, -0.3, 0], [15.4, -2.4, 0], [13, -3.5, 0], [10, -3.5, 0],
               [-9, -3.5, 0], [-12.5, -3.5, 0], [-15.2, -2.2, 0], [-16.2, 0.4, 0], [-15.2, 3, 0], [-12.5, 4.3, 0], [-9, 4.3, 0], [7, 4.3, 0]]
        radius: 0.48
        colour: wire
        finish: steel
  binder_clip:
    small: true
    colours: {body: ["#18181a", "#18181a", "#18181a", "#27498f", "#a82a2c"]}
    parts:
      - {slab: [16, 25, 0.8], corner: 0.6, at: [0, 0, 4.4], pitch: 28, colour: body, finish: satin}
      - {slab: [15, 25, 0.8], corner: 0.6, colour: body, finish: satin}
      - {slab: [1, 25, 8.6], corner: 0.45, at: [-7, 0, 0], colour: body, finish: satin}
      - {wire: [[7.4, -12.5, 1.7], [7.4, -7.5, 1.7]], radius: 1.2, repeat: [[2, 0, 20, 0]], colour: body, finish: satin}
      - {wire: [[7.4, -4.5, 1.7], [7.4, 4.5, 1.7]], radius: 1.2, colour: body, finish: satin}
      - wire: [[7.4, -9, 2], [7.4, -6.2, 2], [6, -6, 3], [-5, -3.4, 9], [-11, -2.4, 12], [-16, -6, 14.6], [-22, -5.4, 17.6], [-24, 0, 18.6],
               [-22, 5.4, 17.6], [-16, 6, 14.6], [-11, 2.4, 12], [-5, 3.4, 9], [6, 6, 3], [7.4, 6.2, 2], [7.4, 9, 2]]
        radius: 0.6
        colour: "#c4c5c7"
        finish: steel
      - {wire: [[-6, -3.4, 0.6], [-12, -2.4, 0.6], [-18, -6, 0.6], [-25, -5.4, 0.6], [-27, 0, 0.6], [-25, 5.4, 0.6], [-18, 6, 0.6], [-12, 2.4, 0.6], [-6, 3.4, 0.6]], radius: 0.6, colour: "#c4c5c7", finish: steel}
  mug:
    colours:
      glaze: ["#e4e2dc", "#e4e2dc", "#20334f", "#8f2622", "#2a2a2c", "#7f9c8e", "#d2a63c"]
      drink: ["#1c0f08", "#8a5c34", "#4a2008"]
    parts:
      - {lathe: [[0, 0], [0.1, 31], [2, 35], [8, 38], [20, 39.5], [78, 40.5], [80.4, 40], [81.4, 38.6], [80.4, 37.2], [78, 36.6]], sides: 96, colour: glaze, finish: gloss}
      - {lathe: [[79, 36.8], [77, 36.5], [56, 36.2]], sides: 96, colour: "#e4e2dc", finish: gloss}
      - {lathe: [[62.6, 36.4], [61.4, 35.8], [61, 34.4]], sides: 96, colour: "#a9804e", finish: gloss}
      - {lathe: [[61.05, 34.6], [61, 32], [61, 0]], sides: 96, colour: drink, finish: glass}
      - {wire: [[39, 0, 66], [54, 0, 72], [68, 0, 60], [66, 0, 34], [50, 0, 20], [38, 0, 20]], radius: 3.6, flat: 1.9, rounds: 3, colour: glaze, finish: gloss}
  phone:
    colours: {case: ["#1a1a1c", "#2c3d5a", "#b9babd", "#c9a9a2", "#3c5246"]}
    parts:
      - {slab: [150, 73, 8.6], corner: 11, bevel: 2.4, colour: case, finish: satin}
      - {slab: [145.5, 68.5, 1], corner: 9, bevel: 0.6, at: [0, 0, 8], colour: "#060607", finish: glass}
      - {mark: [134, 63], at: [0, 0, 9.03], colour: "#111216", finish: glass}
      - {lathe: [[9, 1.7], [9.06, 1.6], [9.06, 0]], at: [69.6, 0, 0], colour: "#030308", finish: gloss}
      - {slab: [11, 2, 2.4], corner: 0.9, at: [22, 36.3, 3], repeat: [[2, 14, 0, 0]], colour: case, finish: satin}
      - {slab: [15, 2, 2.4], corner: 0.9, at: [28, -36.3, 3], colour: case, finish: satin}
  notebook:
    colours: {cover: ["#1e1f22", "#22406e", "#8c2a26", "#a88558", "#2d5a48", "#c7902b"]}
    parts:
      - {slab: [210, 148, 0.9], corner: 5, repeat: [[2, 0, 0, 8.4]], colour: cover, finish: satin}
      - {slab: [207, 146, 0.9], corner: 4, at: [0, 0, 1], repeat: [[7, 0, -0.1, 1.05]], colour: "#e2dfd4", finish: matt}
      - {slab: [3.6, 3.6, 0.2], corner: 0.8, at: [-97, 68, 9.2], repeat: [[24, 8.45, 0, 0]], colour: "#0c0c0c", finish: matt}
      - {wire: [[0, 68, 8], [0, 68.6, 12], [0, 73, 13.6], [0, 78.6, 10.6], [0, 79.6, 5], [0, 76, 0.5], [0, 71, 0.6]], radius: 0.45, rounds: 1, at: [-97.9, 0, 0], repeat: [[24, 8.45, 0, 0], [2, 1.8, 0, 0]], colour: "#b4b5b7", finish: steel}
      - {slab: [207, 6, 0.7], corner: 0.5, at: [0, -56, 9.2], colour: "#1a1a1b", finish: matt}
  sticky_notes:
    small: true
    colours: {paper: ["#ecdf72", "#ecdf72", "#ee9fb4", "#a9d884", "#f0b45e", "#94cfe2"], ink: ["#27356e", "#2a2a2e"]}
    parts:
      - {slab: [76, 76, 5], corner: 0.4, bevel: 0.1, colour: paper, finish: matt}
      - {slab: [76, 76, 0.2], corner: 0.4, at: [0.3, -0.2, 5], repeat: [[2, 0.35, 0.45, 0.2]], colour: paper, finish: matt}
      - {wire: [[-27, 20, 0], [-26, 12, 0], [-24, 22, 0], [-21, 12, 0], [-18, 18, 0], [-16, 12, 0], [-12, 17, 0], [-14, 16, 0], [-10, 11, 0], [-6, 26, 0],
                [-8, 21, 0], [-5, 11, 0], [-1, 17, 0], [1, 12, 0], [4, 17, 0], [6, 12, 0], [11, 17, 0], [9, 5, 0], [7, 9, 0], [19, 15, 0]],
         radius: 0.24, at: [0, 0, 5.45], colour: ink, finish: satin}
      - {wire: [[-26, 2, 0], [-8, 4, 0], [20, 3, 0], [-14, 0, 0], [12, -1, 0]], radius: 0.22, at: [0, 0, 5.45], colour: ink, finish: satin}
  eraser:
    small: true
    colours: {sleeve: ["#1f4c9a", "#23704a", "#222226", "#b02a28"]}
    parts:
      - {slab: [58, 21, 11], corner: 2.6, bevel: 1.8, colour: "#dfddd6", finish: matt}
      - {slab: [40, 21.8, 11.5], corner: 0.8, bevel: 0.6, at: [9.4, 0, 0], colour: sleeve, finish: satin}
      - {mark: [38.6, 6], at: [9.4, 0, 11.52], colour: "#e2e2df", finish: satin}
      - {mark: [38.6, 0.8], at: [9.4, -5.5, 11.52], repeat: [[2, 0, 11, 0]], colour: "#e2e2df", finish: satin}
  ruler:
    colours: {body: ["#c9a66c", "#d8d8d2", "#a9acb0", "#d9c23c"]}
    parts:
      - {slab: [212, 28, 2], corner: 1.5, bevel: 0.6, colour: body, finish: satin}
      - {mark: [0.24, 3], at: [-100, 11.8, 2.02], repeat: [[201, 1, 0, 0]], colour: "#1c1c1c", finish: matt}
      - {mark: [0.26, 5], at: [-95, 10.8, 2.03], repeat: [[20, 10, 0, 0]], colour: "#1c1c1c", finish: matt}
      - {mark: [0.32, 7.4], at: [-100, 9.6, 2.03], repeat: [[21, 10, 0, 0]], colour: "#1c1c1c", finish: matt}
      - {mark: [0.26, 3], at: [-100, -11.8, 2.02], repeat: [[64, 3.175, 0, 0]], colour: "#1c1c1c", finish: matt}
      - {mark: [0.32, 6.4], at: [-100, -10.1, 2.03], repeat: [[16, 12.7, 0, 0]], colour: "#1c1c1c", finish: matt}
  coins:
    small: true
    colours: {first: ["#b39a5c", "#a9aaa8"], second: ["#a56b48", "#a9aaa8"]}
    parts:
      - {lathe: &coin [[0, 11.3], [1.9, 11.5], [2.1, 11.2], [2.1, 10.5], [1.8, 10.2], [1.8, 0]], sides: 48, repeat: [[2, 3, 2, 2.1]], colour: first, finish: steel}
      - {lathe: [[3.9, 0.5], [4.05, 0.3], [4.08, 0]], sides: 10, at: [11.9, 2, 0], around: [24, 3, 2], colour: first, finish: steel}
      - {wire: [[-3, 3, 0], [-2, 5.6, 0], [2.4, 5.6, 0], [3.2, 1.6, 0], [-2.8, -4.4, 0], [-3.4, -5, 0], [-2.6, -5, 0], [3.6, -5, 0]], radius: 0.6, at: [3, 2, 3.75], colour: first, finish: steel}
      - {lathe: *coin, sides: 48, at: [24, -13, 0], colour: second, finish: steel}
      - {wire: [[-6, -6, 0], [-2, -3, 0], [2, 2, 0], [5, 7, 0]], radius: 0.4, at: [24, -13, 1.7], colour: second, finish: steel}
      - {wire: [[-4, -4.5, 0], [-5.6, -1, 0], [-4.6, 1.6, 0], [-3, -1.4, 0], [-4, -4.5, 0], [-0.6, -5.8, 0], [2, -4.6, 0], [-1, -3.4, 0], [-4, -4.5, 0]], radius: 0.42,
         at: [24, -13, 1.7], repeat: [[3, 2.7, 3, 0]], colour: second, finish: steel}
  keyboard:
    colours: {case: ["#1d1d1f", "#b7b9bc", "#3a3c40"], keys: ["#202022", "#202022", "#dededb"]}
    parts:
      - {slab: [274, 120, 7], corner: 6, bevel: 1.6, colour: case, finish: satin}
      - {slab: &key [16, 16, 3], corner: 2, bevel: 0.9, steps: 3, at: [-123.5, 28.5, 7], repeat: [[14, 19, 0, 0], [2, 0, 19, 0]], colour: keys, finish: satin}
      - {slab: *key, corner: 2, bevel: 0.9, steps: 3, at: [-114, 9.5, 7], repeat: [[13, 19, 0, 0], [2, 4.7, -19, 0]], colour: keys, finish: satin}
      - {slab: *key, corner: 2, bevel: 0.9, steps: 3, at: [-118.8, -28.5, 7], repeat: [[13, 19, 0, 0]], colour: keys, finish: satin}
      - {slab: *key, corner: 2, bevel: 0.9, steps: 3, at: [-123.5, -47.5, 7], repeat: [[4, 19, 0, 0], [2, 190, 0, 0]], colour: keys, finish: satin}
      - {slab: [111, 16, 3], corner: 2, bevel: 0.9, at: [0, -47.5, 7], colour: keys, finish: satin}
  staple:
    parts:
      - {wire: [[-6, 0, 0], [-5.9, 0, 0.5], [-5, 0, 0.55], [5, 0, 0.55], [5.9, 0, 0.5], [6, 0, 0]], radius: 0.24, flat: 1.4, rounds: 1, colour: "#9d9ea0", finish: steel}
