# Letters with plus and minus, on a four-point average.
min: 0
max: 100
pass_mark: 60
bands:
  - {name: F, min: 0}
  - {name: D-, min: 60, points: 0.7}
  - {name: D, min: 63, points: 1.0}
  - {name: D+, min: 67, points: 1.3}
  - {name: C-, min: 70, points: 1.7}
  - {name: C, min: 73, points: 2.0}
  - {name: C+, min: 77, points: 2.3}
  - {name: B-, min: 80, points: 2.7}
  - {name: B, min: 83, points: 3.0}
  - {name: B+, min: 87, points: 3.3}
  - {name: A-, min: 90, points: 3.7}
  - {name: A, min: 93, points: 4.0}
