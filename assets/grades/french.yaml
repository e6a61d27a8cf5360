# Marks out of 20, with the mentions of French schools.
min: 0
max: 20
pass_mark: 10
bands:
  - {name: Insuffisant, min: 0, synonyms: [I]}
  - {name: Passable, min: 10, synonyms: [P]}
  - {name: Assez bien, min: 12, synonyms: [AB]}
  - {name: Bien, min: 14, synonyms: [B]}
  - {name: Très bien, min: 16, synonyms: [TB]}
