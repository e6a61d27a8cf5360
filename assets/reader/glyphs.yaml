# How far a character's ink reaches above the baseline, in capital heights: [bottom, top], for an average font.
# Any other character spans [0, 1]. An accent above adds `accent` to the top.
accent: 0.28
reaches:
  - {characters: "acemnorsuvwxzæœø:", reach: [0, 0.74]}
  - {characters: "bdfhikl", reach: [0, 1.04]}
  - {characters: "t", reach: [0, 0.9]}
  - {characters: "gpqyçąęųµ", reach: [-0.29, 0.74]}
  - {characters: "jįÇĄĘĮŲ|", reach: [-0.29, 1.02]}
  - {characters: "()[]{}", reach: [-0.24, 1.05]}
  - {characters: "Q@§", reach: [-0.16, 1]}
  - {characters: "$/\\", reach: [-0.08, 1.05]}
  - {characters: ";", reach: [-0.18, 0.74]}
  - {characters: ",„", reach: [-0.18, 0.16]}
  - {characters: ".…", reach: [0, 0.16]}
  - {characters: "_", reach: [-0.22, -0.12]}
  - {characters: "-‑–—−", reach: [0.33, 0.45]}
  - {characters: "·•", reach: [0.33, 0.62]}
  - {characters: "+=×<>", reach: [0.14, 0.8]}
  - {characters: "'\"’‘“”°º*²³", reach: [0.6, 1.02]}
