names: "<Liceo|Liceo Scientifico|Liceo Statale|Istituto> <{place}|{given} {family}|{given} {family}>"
place: <Colle|Monte|Villa|Borgo|Valle> <Sereno|dei Tigli|degli Ulivi|del Sole|delle Querce|dei Pini>
street: <Via|Viale|Corso|Piazza> <{given} {family}|Roma|della Stazione|degli Studi>, <1-90>
systems:
  - locale: it_IT
    town: 4012<1-9> Bologna|5012<1-9> Firenze|3512<1-9> Padova|0612<1-9> Perugia|7012<1-6> Bari|4312<1-6> Parma|3712<1-9> Verona|6012<1-9> Ancona
    phone: 0<4-8><#> <######>
    dates: [dd/MM/y, dd-MM-y]
    grades:
      - {system: italian}
      - {system: italian, format: "{band}"}
      - {system: italian, format: "{number} ({band})"}
      - {system: italian, format: "{number}/10"}
keys:
  student.name: Studente|Nome e cognome|Alunno/a
  student.listed: Cognome e nome|Alunno/a
  dates.born: Data di nascita|Nato/a il
  dates.enrolled: Iscrizione|Data di iscrizione
  dates.left: Fine degli studi|Data di uscita
  dates.issued: Data|Data di rilascio
  details.id: Matricola|Codice alunno|N. di registro
  principal.name: Dirigente scolastico|La Presidenza
  secretary.name: La Segreteria|Segreteria didattica
  session: Anno scolastico|A.S.
  name: Materia|Disciplina|Insegnamento
  code: Codice|Cod.
  teacher: Docente|Insegnante
  grade: Voto|Voto finale|Valutazione
  resit: Recupero|Settembre
  semester_1: 1° periodo|I periodo
  semester_2: 2° periodo|II periodo
  semester_3: 3° periodo|III periodo
  average: Media|Media dei voti
  overall.average: Media complessiva|Media generale
phrases:
  title: Pagella scolastica|Certificato di studio|Documento di valutazione|Certificato con voti
  office: Segreteria didattica|Scuola secondaria di secondo grado|Ufficio alunni
  phone: Tel.|Telefono
  student: Dati anagrafici|Dati dello studente
  statement: <Si certifica|Visti gli atti, si attesta> che {student.name} <ha riportato le seguenti valutazioni|ha frequentato questo istituto con i risultati sotto indicati>.
  closing: <Rilasciato su richiesta per gli usi consentiti|Estratto dai registri della scuola> in data {dates.issued}.
  note: Il documento non è valido senza firma.|Ogni correzione rende nullo il documento.|I dati sono conformi ai registri dell’istituto.
