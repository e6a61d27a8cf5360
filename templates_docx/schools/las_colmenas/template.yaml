# Escuela Cooperativa Las Colmenas, a fictional school.
language: es
pages: 2
content:
  layout: single_column
  locale: es_ES
  years:
    - {year: 3_de_la_eso, title: 3.º ESO, subjects: [10, 11]}
    - {year: 4_de_la_eso, title: 4.º ESO, subjects: [9, 10]}
  grades: {system: spanish}
  dates: {session: "{start}–{end}"}
  details: {member: "{0001-2400}"}
  year_details:
    absent: "{0-11}"
    project: [Huerto escolar, Radio del barrio, Memoria de nuestros mayores, Cuidamos el río, Revista digital]
  remarks:
    comment:
      0: [Necesita afianzar lo básico., No ha entregado varias tareas., Le proponemos un plan de refuerzo.]
      5: [Alcanza los objetivos mínimos., Puede rendir más con constancia., Mejora en el último trimestre.]
      7: [Trabaja bien en equipo., Participa con interés., Progresa a buen ritmo.]
      9: [Destaca por su iniciativa., Trabajo cuidado y original., Ayuda al resto del grupo.]
marks:
  - kind: stamp
    image: stamp.png
    heatmap: stamp_map.png
    width_mm: 31
    turn_degrees: 18
    scale: 0.02
  - kind: signature
    image: signature_principal.png
    near: principal.name
    region_mm: [0, -10.5, 8, -7.5]
    width_mm: 42
    turn_degrees: 3
