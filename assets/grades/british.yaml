# A* to E, and U for ungraded.
min: 0
max: 100
pass_mark: 40
bands:
  - {name: U, min: 0}
  - {name: E, min: 40, points: 1}
  - {name: D, min: 50, points: 2}
  - {name: C, min: 60, points: 3}
  - {name: B, min: 70, points: 4}
  - {name: A, min: 80, points: 5}
  - {name: A*, min: 90, points: 6}
