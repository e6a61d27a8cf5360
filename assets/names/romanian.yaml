faker: ro_RO
family: [Albu, Anghel, Apostol, Avram, Badea, Barbu, Bucur, Bălan, Chiriac, Ciobanu, Cojocaru, Constantin,
  Cristea, Crăciun, Diaconu, Dinu, Dobre, Dragomir, Dumitrescu, Dumitru, Enache, Ene, Florea, Georgescu,
  Gheorghiu, Grigore, Iancu, Ilie, Ionescu, Iordache, Lazăr, Lungu, Lupu, Manea, Marin, Matei, Mihăilescu,
  Mocanu, Moldovan, Munteanu, Mureșan, Neagu, Negru, Nistor, Olteanu, Oprea, Pavel, Petrescu, Pop, Popa,
  Popescu, Preda, Radu, Roșu, Rusu, Sandu, Stan, Stanciu, Stoica, Sârbu, Toma, Tudor, Tănase, Ungureanu,
  Vasile, Voicu, Șerban]
