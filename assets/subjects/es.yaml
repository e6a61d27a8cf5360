origin: spanish
years:
  3_de_la_eso: 3.º de ESO
  4_de_la_eso: 4.º de ESO
  1_de_bachillerato: 1.º de Bachillerato
  2_de_bachillerato: 2.º de Bachillerato
core: [spanish, mathematics, english, physical_education]
themes:
  mathematics: [Matemáticas, Matemáticas Académicas, Matemáticas Aplicadas, Álgebra, Estadística]
  physics: [Física, Física Aplicada, Fundamentos de Física]
  chemistry: [Química, Química General, Laboratorio de Química]
  biology: [Biología, Biología Humana, Anatomía Aplicada]
  earth_science: [Geología, Ciencias de la Tierra, Ciencias Ambientales]
  computing: [Informática, Programación, Digitalización, Tecnologías de la Información]
  technology: [Tecnología, Tecnología Industrial, Robótica, Electrotecnia]
  technical_drawing: [Dibujo Técnico, Geometría Descriptiva, Diseño Técnico]
  literature: [Literatura Universal, Literatura, Literatura Hispanoamericana]
  english: [Inglés, Lengua Inglesa, "Lengua Extranjera: Inglés"]
  spanish: [Lengua Castellana, Lengua Castellana y Literatura, Lengua Española]
  french: [Francés, Lengua Francesa, "Segundo Idioma: Francés"]
  german: [Alemán, Lengua Alemana, "Segundo Idioma: Alemán"]
  italian: [Italiano, Lengua Italiana, "Segundo Idioma: Italiano"]
  portuguese: [Portugués, Lengua Portuguesa, "Segundo Idioma: Portugués"]
  classics: [Latín, Griego, Cultura Clásica]
  history: [Historia, Historia de España, Historia Contemporánea, Historia Universal]
  geography: [Geografía, Geografía de España, Geografía Humana]
  philosophy: [Filosofía, Historia de la Filosofía, Lógica y Argumentación]
  religion: [Religión, Religión Católica, Historia de las Religiones]
  economics: [Economía, Economía de la Empresa, Iniciativa Emprendedora]
  civics: [Valores Éticos, Educación para la Ciudadanía, Valores Cívicos]
  visual_arts: [Educación Plástica y Visual, Dibujo Artístico, Expresión Artística]
  music: [Música, Lenguaje Musical, Análisis Musical]
  drama: [Artes Escénicas, Teatro, Taller de Teatro]
  physical_education: [Educación Física, Actividad Física y Salud, Deporte]
blocks:
  sciences: [mathematics, physics, chemistry, biology, earth_science]
  technology: [computing, technology, technical_drawing]
  languages: [literature, english, spanish, french, german, italian, portuguese, classics]
  humanities: [history, geography, philosophy, religion, economics, civics]
  arts: [visual_arts, music, drama]
  sports: [physical_education]
