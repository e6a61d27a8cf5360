names: "<IES|IES|Colegio|Instituto> <{place}|{place}|{given} {family}>"
place: <Valle|Sierra|Puerta|Vega|Torre|Ribera|Campo|Fuente|Mirador> <del Olmo|de Almar|del Robledo|de la Jara|del Saucedal|de Albarín|del Tejar|de los Almendros|de Valdemora|del Brezal|de la Alondra>
street: <Calle|C/|Avda.|Paseo> <{given} {family}|Mayor|de la Estación|del Parque|de las Escuelas>, <1-90>
systems:
  - locale: es_ES
    town: 280<01-50> Madrid|410<01-20> Sevilla|500<01-18> Zaragoza|300<01-12> Murcia|470<01-14> Valladolid|180<01-15> Granada|090<01-07> Burgos|100<01-05> Cáceres|330<01-13> Oviedo
    phone: 9<1-8><#> <###> <###>
    dates: [dd/MM/y, dd-MM-y]
    grades:
      - {system: spanish}
      - {system: spanish, decimals: 1}
      - {system: spanish, decimals: 2}
      - {system: spanish, format: "{band}"}
      - {system: spanish, format: "{band} ({number})"}
      - {system: spanish, format: "{number} {band}", synonym: 0}
keys:
  student.name: Alumno/a|Nombre y apellidos|Estudiante
  student.listed: Apellidos y nombre|Alumno/a|Estudiante
  dates.born: Fecha de nacimiento|Nacimiento|F. nacimiento
  dates.enrolled: Fecha de ingreso|Alta|Matrícula
  dates.left: Fecha de baja|Fin de estudios
  dates.issued: Fecha|Fecha de expedición|Expedido
  details.id: Expediente|N.º de expediente|NIA|N.º de matrícula
  principal.name: V.º B.º Dirección|La Dirección|Dirección del centro
  secretary.name: Secretaría|La Secretaría|Secretaría del centro
  session: Curso|Curso académico|Año académico
  name: Materia|Asignatura|Materias cursadas
  code: Código|Cód.|Clave
  teacher: Docente|Profesorado
  grade: Calificación|Nota|Nota final|Final
  resit: Extraord.|Recuperación
  semester_1: 1.ª ev.|Ev. 1|1.er trim.
  semester_2: 2.ª ev.|Ev. 2|2.º trim.
  semester_3: 3.ª ev.|Ev. 3|3.er trim.
  average: Nota media|Media del curso
  overall.average: Nota media global|Media del expediente
phrases:
  title: Expediente académico|Certificación académica|Historial académico|Certificado de calificaciones|Boletín de calificaciones
  office: Secretaría del centro|Enseñanza Secundaria|Jefatura de Estudios
  phone: Tel.|Teléfono|Tfno.
  student: Datos personales|Datos del alumno/a|Identificación
  statement: <Se certifica|Se hace constar> que {student.name} <ha cursado en este centro las materias siguientes, con las calificaciones que se indican|ha obtenido en este centro las siguientes calificaciones>.
  closing: <Y para que conste, se expide el presente documento|Se expide a petición de la persona interesada> el {dates.issued}.
  note: Este documento carece de validez sin firma.|Cualquier enmienda o tachadura invalida este documento.|Los datos proceden de las actas de evaluación del centro.
