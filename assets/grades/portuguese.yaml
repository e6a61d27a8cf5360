# Marks out of 20, with the mentions of Portuguese schools.
min: 0
max: 20
pass_mark: 10
bands:
  - {name: Insuficiente, min: 0, synonyms: [INS]}
  - {name: Suficiente, min: 10, synonyms: [SUF]}
  - {name: Bom, min: 14, synonyms: [B]}
  - {name: Muito Bom, min: 18, synonyms: [MB]}
