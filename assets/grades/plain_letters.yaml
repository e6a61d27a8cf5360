# Letters without plus and minus, on a four-point average.
min: 0
max: 100
pass_mark: 60
bands:
  - {name: F, min: 0}
  - {name: D, min: 60, points: 1}
  - {name: C, min: 70, points: 2}
  - {name: B, min: 80, points: 3}
  - {name: A, min: 90, points: 4}
