origin: french
years:
  troisieme: Troisième
  seconde: Seconde
  premiere: Première
  terminale: Terminale
core: [french, mathematics, english, history]
themes:
  mathematics: [Mathématiques, Mathématiques expertes, Algèbre, Géométrie]
  physics: [Physique, Sciences physiques, Physique appliquée]
  chemistry: [Chimie, Chimie organique, Chimie générale]
  biology: [Biologie, Sciences de la vie, Biologie humaine]
  earth_science: [Sciences de la Terre, Géologie, Écologie et territoires]
  computing: [Informatique, Sciences numériques, Programmation]
  technology: [Technologie, Sciences de l’ingénieur, Robotique]
  technical_drawing: [Dessin technique, Dessin industriel, Géométrie descriptive]
  literature: [Littérature, Littérature comparée, Lettres modernes]
  english: [Anglais, Anglais LVA, "Langue vivante : anglais"]
  spanish: [Espagnol, Espagnol LVB, "Langue vivante : espagnol"]
  french: [Français, Langue française, Expression française]
  german: [Allemand, Allemand LVB, "Langue vivante : allemand"]
  italian: [Italien, Italien LVC, "Langue vivante : italien"]
  portuguese: [Portugais, Portugais LVC, "Langue vivante : portugais"]
  classics: [Latin, Grec ancien, Langues de l’Antiquité]
  history: [Histoire, Histoire contemporaine, Histoire moderne]
  geography: [Géographie, Géopolitique, Géographie humaine]
  philosophy: [Philosophie, Humanités et philosophie, Logique]
  religion: [Culture religieuse, Histoire des religions, Théologie]
  economics: [Sciences économiques, Économie et gestion, Management]
  civics: [Enseignement moral et civique, Éducation civique, Droit et citoyenneté]
  visual_arts: [Arts plastiques, Arts appliqués, Histoire des arts]
  music: [Musique, Éducation musicale, Chant choral]
  drama: [Théâtre, Art dramatique, Arts du spectacle]
  physical_education: [Éducation physique et sportive, EPS, Pratiques sportives]
blocks:
  sciences: [mathematics, physics, chemistry, biology, earth_science]
  technology: [computing, technology, technical_drawing]
  languages: [literature, english, spanish, french, german, italian, portuguese, classics]
  humanities: [history, geography, philosophy, religion, economics, civics]
  arts: [visual_arts, music, drama]
  sports: [physical_education]
