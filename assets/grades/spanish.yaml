# The bands of Spanish secondary schools.
min: 0
max: 10
pass_mark: 5
bands:
  - {name: Insuficiente, min: 0, synonyms: [IN, INS]}
  - {name: Suficiente, min: 5, synonyms: [SU, SUF]}
  - {name: Bien, min: 6, synonyms: [BI, BIEN]}
  - {name: Notable, min: 7, synonyms: [NT, NOT]}
  - {name: Sobresaliente, min: 9, synonyms: [SB, SOB]}
