origin: english
years:
  year_9: Year 9
  year_10: Year 10
  year_11: Year 11
  year_12: Year 12
core: [english, mathematics, history]
themes:
  mathematics: [Mathematics, Algebra, Geometry, Calculus, Trigonometry, Statistics, Pure Mathematics]
  physics: [Physics, Applied Physics, Conceptual Physics, Mechanics]
  chemistry: [Chemistry, Organic Chemistry, General Chemistry, Applied Chemistry]
  biology: [Biology, Human Biology, Life Science, Anatomy and Physiology]
  earth_science: [Earth Science, Geology, Environmental Science, Oceanography]
  computing: [Computer Science, Computing, Programming, Information Technology]
  technology: [Design and Technology, Engineering, Robotics, Electronics]
  technical_drawing: [Technical Drawing, Drafting, Engineering Graphics, Architectural Drawing]
  literature: [Literature, World Literature, Classic Literature, Poetry and Prose]
  english: [English, English Language, English Composition, Academic Writing]
  spanish: [Spanish, Spanish Language, Conversational Spanish]
  french: [French, French Language, French Studies]
  german: [German, German Language, German Studies]
  italian: [Italian, Italian Language, Italian Studies]
  portuguese: [Portuguese, Portuguese Language, Portuguese Studies]
  classics: [Latin, Ancient Greek, Classical Civilization, Classics]
  history: [History, World History, Modern History, European History]
  geography: [Geography, Human Geography, Physical Geography, World Geography]
  philosophy: [Philosophy, Logic, Theory of Knowledge, Critical Thinking]
  religion: [Religious Studies, World Religions, Theology]
  economics: [Economics, Business Studies, Accounting, Personal Finance]
  civics: [Civics, Citizenship, Government and Politics, Ethics]
  visual_arts: [Art and Design, Studio Art, Fine Art, Ceramics, Photography]
  music: [Music, Music Theory, Concert Band, Choir, Orchestra]
  drama: [Drama, Theatre Arts, Performing Arts]
  physical_education: [Physical Education, Sports Science, Health and Fitness, Team Sports]
blocks:
  sciences: [mathematics, physics, chemistry, biology, earth_science]
  technology: [computing, technology, technical_drawing]
  languages: [literature, english, spanish, french, german, italian, portuguese, classics]
  humanities: [history, geography, philosophy, religion, economics, civics]
  arts: [visual_arts, music, drama]
  sports: [physical_education]
