# Lycée Aubépine de Valmorin, a fictional school.
language: fr
pages: 2
content:
  layout: single_column
  locale: fr_FR
  years:
    - {year: premiere, title: Classe de première, subjects: [10, 11]}
    - {year: terminale, title: Classe de terminale, subjects: [9, 10]}
  grades: {system: french, decimals: 1}
  semesters: 3
  columns: [teacher, credits]
  credits: [4, 2]
  dates: {short_format: dd/MM/y, session: "{start}-{end}"}
  details:
    id: "#########??"
    street: ["{1-90} rue des Tanneurs", "{1-40} chemin des Vignes", "{1-120} avenue de la Gare"]
  year_details: {absent: "{0-14}", late: "{0-7}", size: "{24-35}"}
  subject_details: {class_average: "{10-14},#"}
  remarks:
    comment:
      0: [Des lacunes à combler sans tarder., Travail personnel insuffisant.]
      10: [Ensemble juste ; il faut persévérer., Des efforts à confirmer.]
      13: [Année sérieuse et régulière., Bonne participation à l’oral., Des progrès constants.]
      16: [Excellente année., Travail rigoureux et curieux., Très bonne maîtrise.]
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 30
    turn_degrees: 18
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [1, -10.5, 9, -7.5]
    width_mm: 34
    turn_degrees: 3
