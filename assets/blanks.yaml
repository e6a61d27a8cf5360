# Values for the blanks of a form that has no records: field rules, chosen by the words of a blank's name, hint or
# caption. The first entry that has one of those words counts. Words are in lower case and without accents, and a
# word of six letters or more may also be part of a longer one. `digits` is the rule for a comb, by its cells.
# The first blank for a name takes the form's person, who also signs.
person:
  _first: {faker: first_name}
  _last: {faker: last_name}
  _day: {date: [2019-01-01, 2025-12-31]}

meanings:
  signature:
    words: [signature, signed, sign, unterschrift, firma del, assinatura, handtekening, parasas]
    rule: {text: "{_first} {_last}"}
    again: {faker: name}
  email:
    words: [email, e mail, courriel, correo]
    rule: {text: "{slug(_first, '')}.{slug(_last, '')}@example.org"}
    again: {faker: safe_email}
  birth_place:
    words: [place of birth, birthplace, geburtsort, lieu de naissance, lugar de nacimiento, luogo di nascita]
    rule: {faker: city}
  birth:
    words: [birth, dob, born, birthday, geburt, naissance, nacimiento, nascita, nascimento]
    rule: &birth {date: [1945-01-01, 2004-12-31], format: short}
    digits: {6: {<<: *birth, format: ddMMyy}, 8: {<<: *birth, format: ddMMyyyy}, 10: {<<: *birth, format: dd/MM/yyyy}}
  date:
    words: [date, dated, datum, fecha, data, deadline, expiry, when]
    rule: &date {date: [_day - 20, _day], format: short}
    digits: {6: {<<: *date, format: ddMMyy}, 8: {<<: *date, format: ddMMyyyy}, 10: {<<: *date, format: dd/MM/yyyy}}
  year: {words: [year, yyyy, jahr, annee, ano, anno], rule: {compute: year(_day)}, digits: {2: {integer: [19, 25]}}}
  month: {words: [month, mm, monat, mois, mes, mese], rule: {compute: "pad(month(_day), 2)"}}
  day: {words: [day, dd, jour, dia, giorno], rule: {compute: "pad(day(_day), 2)"}}
  time: {words: [time, uhrzeit, heure, hora, ora], rule: {time: ["06:00", "22:00"], format: short}}
  phone: {words: [phone, tel, mobile, cell, fax, telefon, handy, movil, portable], rule: {faker: phone_number}}
  postcode:
    words: [postcode, postal, zip, zipcode, post code, plz, postleitzahl, cp, cap]
    rule: {faker: postcode}
  iban: {words: [iban], rule: {faker: iban}}
  bic: {words: [bic, swift], rule: {faker: swift8}}
  plate: {words: [plate, registration, kennzeichen, matricula, immatriculation, targa], rule: {faker: license_plate}}
  age: {words: [age, alter, edad, eta, idade], rule: {integer: [18, 85]}}
  percent: {words: [percent, pct, prozent], rule: {integer: [1, 100]}}
  count:
    words: [quantity, qty, count, number of, how many, pages, anzahl, menge, cantidad, quantite]
    rule: {integer: [1, 60], distribution: loguniform}
  amount:
    words: [amount, total, cost, price, sum, value, fee, salary, income, wages, balance, tax, budget, betrag, summe,
      preis, montant, prix, importe, precio, importo, valor]
    rule: {number: [5, 9000], distribution: loguniform, format: amount}
  number:
    words: [number, "no", nr, num, id, ssn, tin, ein, ref, reference, policy, account, code, nummer, numero, dni, nif]
    rule: {pattern: "<########|??-######|###-####|######>"}
    numeric: true
  city: {words: [city, town, place, location, ort, stadt, wohnort, ville, lieu, ciudad, localidad, citta], rule: {faker: city}}
  state: {words: [state, province, county, region, bundesland, provincia], rule: {faker: administrative_unit}}
  country: {words: [country, nationality, land, pays, pais, paese], rule: {faker: country}}
  address:
    words: [address, street, addr, anschrift, adresse, strasse, rue, direccion, calle, domicilio, indirizzo, morada]
    rule: {faker: street_address}
  company:
    words: [company, employer, business, organisation, organization, supplier, manufacturer, insurer, agency, bank,
      brand, arbeitgeber, unternehmen, societe, employeur, empresa, azienda]
    rule: {faker: company}
  job: {words: [occupation, job, position, profession, beruf, profesion, cargo], rule: {faker: job}}
  sex: {words: [sex, gender, geschlecht, sexe, sexo, sesso], rule: [F, M]}
  initial: {words: [initial, initials, mi], rule: {pattern: "?"}}
  first_name:
    words: [first name, firstname, given, forename, fname, middle, vorname, prenom]
    rule: {text: "{_first}"}
    again: {faker: first_name}
  last_name:
    words: [last name, lastname, surname, family name, lname, nachname, familienname, apellido, apellidos, cognome]
    rule: {text: "{_last}"}
    again: {faker: last_name}
  name:
    words: [name, fullname, applicant, claimant, patient, employee, customer, contact, witness, author, writer, by,
      "to", from, nom, nombre, nome, naam]
    rule: {text: "{_first} {_last}"}
    again: {faker: name}

# For blanks that none of those names.
words: {faker: sentence, args: {nb_words: 3}}
lines: {faker: paragraph, args: {nb_sentences: 3}}
pictures:
  qr: {pattern: "??##########"}
  code128: {pattern: "??########"}
  ean13: {faker: ean13}
  pdf417: {text: "{_last} {_first} {_day}"}
  datamatrix: {pattern: "??##########"}
