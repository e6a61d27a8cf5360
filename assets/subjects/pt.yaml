origin: portuguese
years:
  9_ano: 9.º ano
  10_ano: 10.º ano
  11_ano: 11.º ano
  12_ano: 12.º ano
core: [portuguese, mathematics, english, physical_education]
themes:
  mathematics: [Matemática, Matemática A, Matemática Aplicada, Estatística]
  physics: [Física, Física Aplicada, Física Experimental]
  chemistry: [Química, Química Geral, Química Orgânica]
  biology: [Biologia, Biologia Humana, Ciências da Vida]
  earth_science: [Geologia, Ciências da Terra, Ciências do Ambiente]
  computing: [Informática, Aplicações Informáticas, Programação]
  technology: [Educação Tecnológica, Robótica, Materiais e Tecnologias]
  technical_drawing: [Geometria Descritiva, Desenho Técnico, Desenho de Projeto]
  literature: [Literatura Portuguesa, Clássicos da Literatura, Literatura]
  english: [Inglês, Língua Inglesa, "Língua Estrangeira: Inglês"]
  spanish: [Espanhol, Língua Espanhola, "Língua Estrangeira: Espanhol"]
  french: [Francês, Língua Francesa, "Língua Estrangeira: Francês"]
  german: [Alemão, Língua Alemã, "Língua Estrangeira: Alemão"]
  italian: [Italiano, Língua Italiana, "Língua Estrangeira: Italiano"]
  portuguese: [Português, Língua Portuguesa, Oficina de Português]
  classics: [Latim, Grego, Cultura Clássica]
  history: [História, História A, História Contemporânea]
  geography: [Geografia, Geografia A, Geografia Humana]
  philosophy: [Filosofia, Introdução à Filosofia, Lógica e Argumentação]
  religion: [Educação Moral e Religiosa, Religião, História das Religiões]
  economics: [Economia, Economia A, Contabilidade]
  civics: [Cidadania e Desenvolvimento, Formação Cívica, Ciência Política]
  visual_arts: [Educação Visual, Oficina de Artes, Desenho A]
  music: [Educação Musical, Música, Formação Musical]
  drama: [Teatro, Oficina de Teatro, Expressão Dramática]
  physical_education: [Educação Física, Desporto, Práticas Desportivas]
blocks:
  sciences: [mathematics, physics, chemistry, biology, earth_science]
  technology: [computing, technology, technical_drawing]
  languages: [literature, english, spanish, french, german, italian, portuguese, classics]
  humanities: [history, geography, philosophy, religion, economics, civics]
  arts: [visual_arts, music, drama]
  sports: [physical_education]
