# Named bands in English.
min: 0
max: 100
pass_mark: 50
bands:
  - {name: Fail, min: 0, synonyms: [F]}
  - {name: Pass, min: 50, synonyms: [P], points: 1}
  - {name: Credit, min: 65, synonyms: [CR], points: 2}
  - {name: Distinction, min: 75, synonyms: [D], points: 3}
  - {name: High Distinction, min: 85, synonyms: [HD], points: 4}
