names: "<Lycée|Lycée|Institution|Cité scolaire> <{place}|{given} {family}>"
place: <du Val|du Bois|du Clos|du Mont|du Pré> <Fleuri|Joli|d’Aubrac|des Aulnes|des Cèdres|Saint-Aubin|Vermeil|d’Orval>
street: <1-90> <rue|avenue|boulevard> <{given} {family}|des Écoles|de la Gare|du Parc|des Tilleuls>
systems:
  - locale: fr_FR
    town: 6900<1-9> Lyon|44000 Nantes|35000 Rennes|21000 Dijon|49000 Angers|51100 Reims|87000 Limoges|14000 Caen|37000 Tours
    phone: 0<2-5> <2-9><#> <##> <##> <##>
    dates: [dd/MM/y, dd.MM.y]
    grades:
      - {system: french, decimals: 1}
      - {system: french, decimals: 2}
      - {system: french, format: "{number}/20"}
      - {system: french, format: "{number} ({band})", synonym: 0}
keys:
  student.name: Élève|Prénom et nom|Identité
  student.listed: Nom et prénom|Élève
  dates.born: Date de naissance|Né(e) le
  dates.enrolled: Date d’entrée|Inscription
  dates.left: Date de sortie|Sortie
  dates.issued: Date|Édité le|Délivré le
  details.id: N° d’élève|Identifiant|Matricule|N° de dossier
  principal.name: La direction|Chef d’établissement
  secretary.name: Le secrétariat|Service de la scolarité
  session: Année scolaire|Année
  name: Matière|Discipline|Enseignement
  code: Code|Réf.
  teacher: Professeur|Enseignant
  grade: Moyenne|Note|Note finale|Résultat
  resit: Rattrapage|2e session
  semester_1: Trim. 1|T1|1er trim.
  semester_2: Trim. 2|T2|2e trim.
  semester_3: Trim. 3|T3|3e trim.
  average: Moyenne annuelle|Moyenne de l’année
  overall.average: Moyenne générale|Moyenne du cycle
phrases:
  title: Relevé de notes|Bulletin scolaire|Relevé des résultats|Dossier scolaire
  office: Service de la scolarité|Enseignement secondaire|Secrétariat des élèves
  phone: Tél.|Téléphone
  student: Identité de l’élève|Renseignements
  statement: <La direction atteste|Nous certifions> que {student.name} <a obtenu les résultats suivants|a suivi dans l’établissement les enseignements ci-dessous>.
  closing: <Fait pour servir et valoir ce que de droit, le|Délivré à la demande de l’élève le> {dates.issued}.
  note: Document à conserver, aucun duplicata ne sera délivré.|Toute rature annule ce relevé.|Ce relevé n’est valable que signé.
