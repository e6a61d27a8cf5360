# Where issuers and buyers are, by locale. Patterns are described in docs/layouts.md.
# A town is [name, postcode, telephone, region]. Companies and banks are made up; towns are real.
en_GB:
  share: 3
  currency: GBP
  tax: [20]
  reduced_tax: 0
  people: {faker: en_GB}
  coined: <a|ex|is|on|o|ia|ix>
  company: ["{family} {trade} <Ltd|Ltd|Limited>", "{family} {trade} <Ltd|Ltd|Limited>", "{family} & {other} <Ltd|LLP|Limited>", "{coined} {trade} <Ltd|Limited|plc>", "{coined} {trade} <Ltd|Limited|plc>", "{family} & Sons Ltd", "{given} {family} {trade}"]
  street: ["<1-180> {road}", "<1-180> {road}", "Unit <1-24>, {family} <Park|Yard|Works|Estate>"]
  road: "<{family}|{family}|Mill|Station|Church|Victoria|Park|Orchard|Bridge|Quarry|Canal|Albion|Chapel|Foundry|Meadow|Castle> <Road|Street|Lane|Way|Close|Avenue|Drive|Row|Court>"
  town_line: "{city} {postcode}"
  phone_marks: [" ", " ", "-", ""]
  town_capitals: 0.2
  domain: co.uk|co.uk|com|uk
  bank: "<{coined}|{family}|{city}> <Bank|Bank plc|Savings Bank|Mutual>"
  company_id: <0|1><#######>
  dates: [dd/MM/y, dd/MM/y, d MMMM y, d MMM y, dd-MMM-y, dd.MM.y]
  towns:
    - [Leeds, "LS<1-19> <#??>", "0113 496 0<###>"]
    - [Sheffield, "S<1-14> <#??>", "0114 496 0<###>"]
    - [Nottingham, "NG<1-9> <#??>", "0115 496 0<###>"]
    - [Leicester, "LE<1-5> <#??>", "0116 496 0<###>"]
    - [Bristol, "BS<1-16> <#??>", "0117 496 0<###>"]
    - [Reading, "RG<1-2> <#??>", "0118 496 0<###>"]
    - [Birmingham, "B<1-38> <#??>", "0121 496 0<###>"]
    - [Edinburgh, "EH<1-17> <#??>", "0131 496 0<###>"]
    - [Glasgow, "G<1-5> <#??>", "0141 496 0<###>"]
    - [Liverpool, "L<1-19> <#??>", "0151 496 0<###>"]
    - [Manchester, "M<11-23> <#??>", "0161 496 0<###>"]
    - [London, "<SE|N|E|NW><2-11> <#??>", "020 7946 0<###>"]
    - [Cardiff, "CF<10|11|14|24> <#??>", "029 2018 0<###>"]
    - [Norwich, "NR<1-7> <#??>", "07700 900<###>"]
    - [Exeter, "EX<1-4> <#??>", "07700 900<###>"]
    - [York, "YO<10|24|30|31> <#??>", "07700 900<###>"]
    - [Derby, "DE<21-24> <#??>", "07700 900<###>"]
    - [Swindon, "SN<1-5> <#??>", "07700 900<###>"]
    - [Preston, "PR<1-2> <#??>", "07700 900<###>"]
    - [Ipswich, "IP<1-4> <#??>", "07700 900<###>"]
    - [Dundee, "DD<1-4> <#??>", "07700 900<###>"]
    - [Swansea, "SA<1-7> <#??>", "07700 900<###>"]
    - [Carlisle, "CA<1-3> <#??>", "07700 900<###>"]
    - [Lincoln, "LN<1-6> <#??>", "07700 900<###>"]
en_IE:
  share: 1
  currency: EUR
  tax: [23]
  reduced_tax: 0
  people: {faker: en_IE}
  coined: <a|ex|is|on|o|ia>
  company: ["{family} {trade} <Ltd|Limited|DAC>", "{family} {trade} <Ltd|Limited|DAC>", "{family} & {other} Ltd", "{coined} {trade} <Ltd|Limited>", "{coined} {trade} <Ltd|Limited>"]
  street: ["<1-120> {road}", "Unit <1-30>, {family} Business Park"]
  road: "<{family}|{family}|Main|Abbey|Harbour|Market|Strand|Barrack|Dock> <Road|Street|Quay|Terrace|Place>"
  town_line: "{city} {postcode}"
  phone_marks: [" ", "-"]
  domain: ie|ie|com
  bank: "<{coined}|{city}> <Bank|Credit Union>"
  company_id: <3-7><#####>
  dates: [dd/MM/y, d MMMM y, d MMM y]
  towns:
    - [Dublin, "D<01-09> <A|C|E|F|H|K><###>", "01 <4-8><##> <####>"]
    - [Cork, "T12 <N|P|R|T><###>", "021 4<##> <####>"]
    - [Galway, "H91 <V|W|X|Y><###>", "091 <5-7><##> <###>"]
    - [Limerick, "V94 <A|D|K|P><###>", "061 <3-4><##> <###>"]
    - [Waterford, "X91 <C|E|R|W><###>", "051 <3-8><##> <###>"]
    - [Sligo, "F91 <F|H|T|Y><###>", "071 91<#> <####>"]
en_US:
  share: 3
  currency: USD
  paper: letter
  tax: [6, 6.25, 6.5, 7, 7.25, 7.5, 7.75, 8, 8.25]
  people: {faker: en_US}
  coined: <a|ex|is|on|o|ix|ica>
  company: ["{family} {trade}< Inc.|, Inc.| LLC| Co.>", "{family} {trade}< Inc.|, Inc.| LLC| Co.>", "{family} & {other} <LLC|Inc.>", "{coined} {trade} <LLC|Inc.|Corp.>", "{coined} {trade} <LLC|Inc.|Corp.>", "{family} Brothers Inc."]
  street: ["<100-9800> {road}", "<100-4800> {road}, Suite <1-9><0-4>0"]
  road: "<{family}|{family}|Maple|Cedar|Commerce|Industrial|Lakeview|Ridge|Union|Prairie|Harbor|Elm> <Street|St|Avenue|Ave|Blvd|Drive|Road|Parkway>"
  town_line: "{city}, {region} {postcode}"
  phone_marks: [" ", ""]
  domain: com|com|net|us
  bank: "<{coined}|{family}|{city}> <Bank|Trust|National Bank|Savings>"
  dates: [MM/dd/y, M/d/y, "MMMM d, y", "MMM d, y", MM/dd/yy]
  towns:
    - [Columbus, "432<01-35>", "(614) 555-01<##>", OH]
    - [Denver, "802<02-39>", "(303) 555-01<##>", CO]
    - [Austin, "787<01-59>", "512-555-01<##>", TX]
    - [Tacoma, "984<02-09>", "(253) 555-01<##>", WA]
    - [Raleigh, "276<01-17>", "919-555-01<##>", NC]
    - [Madison, "537<03-19>", "(608) 555-01<##>", WI]
    - [Tampa, "336<02-29>", "813.555.01<##>", FL]
    - [Sacramento, "958<14-38>", "(916) 555-01<##>", CA]
    - [Buffalo, "142<01-28>", "716-555-01<##>", NY]
    - [Omaha, "681<02-18>", "(402) 555-01<##>", NE]
    - [Tucson, "857<04-19>", "520-555-01<##>", AZ]
    - [Pittsburgh, "152<01-29>", "(412) 555-01<##>", PA]
    - [Nashville, "372<03-21>", "615.555.01<##>", TN]
    - [Boise, "837<02-06>", "(208) 555-01<##>", ID]
    - [Akron, "443<01-21>", "330-555-01<##>", OH]
    - [Fresno, "937<01-11>", "559-555-01<##>", CA]
    - [Tulsa, "741<03-12>", "918-555-01<##>", OK]
    - [Wichita, "672<02-20>", "316-555-01<##>", KS]
    - [Spokane, "992<01-08>", "509-555-01<##>", WA]
    - [Savannah, "314<04-11>", "912-555-01<##>", GA]
    - [Richmond, "232<19-30>", "804-555-01<##>", VA]
    - [Peoria, "616<02-07>", "309-555-01<##>", IL]
es_ES:
  currency: EUR
  tax: [21]
  reduced_tax: 10
  people: {faker: es_ES, family_names: 2}
  coined: <a|ia|is|o|al|esa|ex>
  company: ["{trade} {family}<, S.L.| S.L.|, S.A.| SL>", "{trade} {family}<, S.L.| S.L.|, S.A.| SL>", "{family} y {other}, S.L.", "{coined} {trade}<, S.L.| S.L.U.| S.A.>", "{coined} {trade}<, S.L.| S.L.U.| S.A.>", "Hermanos {family}, S.L."]
  street: ["{road}, <1-140>", "{road}, <1-90>, <1-6>.º <A|B|C|D>", "Pol. Ind. {family}, nave <1-40>"]
  road: "<Calle|C/|Calle|Avda.|Paseo|Plaza|Ronda> <{given} {family}|{given} {family}|Mayor|del Carmen|de la Estación|San Roque|del Prado|de los Olivos|Real|de la Industria>"
  town_line: "{postcode} {city}"
  phone_marks: [" ", " ", "", "."]
  town_capitals: 0.35
  domain: es|es|com
  bank: "<Banco {coined}|Banca {family}|Caja {coined}>"
  dates: [dd/MM/y, dd/MM/y, dd-MM-y, "d 'de' MMMM 'de' y", d MMM y, dd/MM/yy]
  towns:
    - [Madrid, "280<01-50>", "91<#> <###> <###>"]
    - [Barcelona, "080<01-40>", "93<#> <###> <###>"]
    - [Valencia, "460<01-25>", "963 <###> <###>"]
    - [Sevilla, "410<01-20>", "954 <###> <###>"]
    - [Zaragoza, "500<01-18>", "976 <##> <##> <##>"]
    - [Málaga, "290<01-18>", "952 <###> <###>"]
    - [Murcia, "300<01-12>", "968 <##> <##> <##>"]
    - [Bilbao, "480<01-15>", "944 <###> <###>"]
    - [Valladolid, "470<01-14>", "983 <###> <###>"]
    - [Vigo, "362<01-14>", "986 <##> <##> <##>"]
    - [Gijón, "332<01-13>", "985 <###> <###>"]
    - [Granada, "180<01-15>", "958 <###> <###>"]
    - [Burgos, "090<01-07>", "947 <###> <###>"]
    - [Logroño, "260<01-09>", "941 <##> <##> <##>"]
    - [Cáceres, "100<01-05>", "927 <###> <###>"]
    - [Albacete, "020<01-08>", "967 <###> <###>"]
    - [Alicante, "030<01-16>", "965 <###> <###>"]
    - [Córdoba, "140<01-14>", "957 <###> <###>"]
    - [Oviedo, "330<01-13>", "985 <###> <###>"]
    - [Pamplona, "310<01-16>", "948 <###> <###>"]
    - [Almería, "040<01-09>", "950 <###> <###>"]
    - [Santander, "390<01-12>", "942 <###> <###>"]
    - [Salamanca, "370<01-08>", "923 <###> <###>"]
    - [Huelva, "210<01-07>", "959 <###> <###>"]
    - [León, "240<01-10>", "987 <###> <###>"]
    - [Lleida, "250<01-08>", "973 <###> <###>"]
    - [Toledo, "450<01-08>", "925 <###> <###>"]
    - [Girona, "170<01-07>", "972 <###> <###>"]
    - [Jaén, "230<01-09>", "953 <###> <###>"]
    - [Lugo, "270<01-04>", "982 <###> <###>"]
de_DE:
  share: 4
  currency: EUR
  tax: [19]
  reduced_tax: 7
  people: {faker: de_AT}  # its given names are those of people at work today
  coined: <a|ex|is|on|o|ia|tec>
  company: ["{family} {trade} <GmbH|GmbH|KG|OHG>", "{family} {trade} <GmbH|GmbH|KG|OHG>", "{trade} {family} <GmbH|e.K.>", "{family} & {other} <GmbH|GbR>", "{family} & {other} <GmbH|GbR>", "{coined} {trade} <GmbH|AG>", "{family} GmbH & Co. KG"]
  street: ["{road} <1-140>", "{road} <1-60><|||a|b>"]
  road: "<{family}|{family}|Bahnhof|Linden|Garten|Industrie|Schul|Berg|Mühlen|Hafen|Birken|Feld|Ring|Wiesen><straße|str.|weg|allee>|Am <Markt|Hang|Kanal|Stadtpark|Sportplatz>"
  town_line: "{postcode} {city}"
  phone_marks: [" ", "/", "-"]
  domain: de|de|de|com
  bank: "<{coined} Bank|Bankhaus {family}|Handelsbank {city}|Gewerbebank {city}>"
  company_id: HRB <1000-98000>
  dates: [dd.MM.y, dd.MM.y, dd.MM.y, d. MMMM y, dd.MM.yy]
  towns:
    - [Berlin, "10<115|179|245|317|437|587|713|829|967>", "030 <2-8><######>"]
    - [Hamburg, "22<041|089|159|305|453|525|767>", "040 <2-8><######>"]
    - [München, "80<331|339|469|637|687|807|939>", "089 <2-8><######>"]
    - [Köln, "50<667|733|823|931|968>", "0221 <2-8><#####>"]
    - [Leipzig, "04<103|129|177|229|315>", "0341 <2-8><#####>"]
    - [Bremen, "28<195|199|217|309|359>", "0421 <2-8><#####>"]
    - [Hannover, "30<159|165|179|419|519>", "0511 <2-8><###>-<#>"]
    - [Nürnberg, "90<402|411|429|441|471>", "0911 <2-8><#####>"]
    - [Kassel, "341<17|19|21|23|25|27>", "0561 <2-8><####>"]
    - [Erfurt, "990<84|85|86|89|91|96>", "0361 <2-8><#####>"]
    - [Freiburg, "791<00|02|04|06|08|10>", "0761 <2-8><###>-<#>"]
    - [Münster, "481<43|45|47|49|53|55>", "0251 <2-8><#####>"]
    - [Rostock, "180<55|57|59|69>", "0381 <2-8><#####>"]
    - [Ulm, "890<73|75|77|79|81>", "0731 <2-8><####>"]
    - [Bielefeld, "336<02|04|07|09|11|13>", "0521 <2-8><#####>"]
    - [Aachen, "520<62|64|66|68|70>", "0241 <2-8><#####>"]
    - [Augsburg, "861<50|52|53|54|56>", "0821 <2-8><#####>"]
    - [Kiel, "241<03|05|06|07|09>", "0431 <2-8><#####>"]
    - [Mainz, "551<16|18|20|22|24>", "06131 <2-8><#####>"]
    - [Jena, "077<43|45|47|49>", "03641 <2-8><#####>"]
    - [Bonn, "531<11|13|15|17|19>", "0228 <2-8><#####>"]
    - [Lübeck, "235<52|54|56|58|60>", "0451 <2-8><#####>"]
    - [Trier, "542<90|92|93|94|95>", "0651 <2-8><#####>"]
    - [Potsdam, "144<67|69|71|73|78>", "0331 <2-8><#####>"]
    - [Würzburg, "970<70|72|74|76|78>", "0931 <2-8><#####>"]
de_AT:
  currency: EUR
  tax: [20]
  reduced_tax: 10
  people: {faker: de_AT}
  coined: <a|ex|is|on|o|ia>
  company: ["{family} {trade} <GmbH|KG|e.U.>", "{family} {trade} <GmbH|KG|e.U.>", "{family} & {other} <OG|GmbH>", "{coined} {trade} <GmbH|Ges.m.b.H.>", "{coined} {trade} <GmbH|Ges.m.b.H.>"]
  street: ["{road} <1-90>", "{road} <1-60>/<1-12>"]
  road: "<{family}|{family}|Kirchen|Haupt|Schiller|Anger|Brunnen|Gewerbe><gasse|straße|weg|platz>"
  town_line: "{postcode} {city}"
  phone_marks: [" ", "/"]
  domain: at|at|co.at
  bank: "<{coined} Bank|Bankhaus {family}|Gewerbebank {city}>"
  company_id: FN <100000-599999><a|b|d|f|g|h|k|m|p|s|t>
  dates: [dd.MM.y, dd.MM.y, d. MMMM y]
  towns:
    - [Wien, "1<01-23>0", "01 <2-8><######>"]
    - [Graz, "80<10|20|41|45|53>", "0316 <2-8><#####>"]
    - [Linz, "40<20|30|40>", "0732 <2-8><#####>"]
    - [Salzburg, "5020", "0662 <4-8><#####>"]
    - [Innsbruck, "6020", "0512 <2-5><#####>"]
    - [Villach, "9500", "04242 <2-5><####>"]
fr_FR:
  currency: EUR
  tax: [20]
  reduced_tax: 5.5
  people: {faker: fr_FR}
  coined: <a|is|éo|ia|ys|el|ex>
  company: ["{family} {trade} <SARL|SAS|EURL>", "{family} {trade} <SARL|SAS|EURL>", "<SARL|SAS|Ets> {family} <& Fils|Frères|et {other}>", "{coined} {trade}< SAS| SA| SARL|>", "{coined} {trade}< SAS| SA| SARL|>", "{trade} {family}"]
  street: ["<1-160><|,> {road}", "<1-160> {road}", "<1-60> bis {road}"]
  road: "<rue|rue|avenue|boulevard|chemin|allée|impasse|place> <{given} {family}|{given} {family}|de la Gare|des Lilas|du Moulin|des Artisans|du Port|des Tilleuls|de l’Industrie|Pasteur>"
  town_line: "{postcode} {city}"
  phone_marks: [" ", ".", ".", ""]
  town_capitals: 0.5
  domain: fr|fr|com
  bank: "<Banque {family}|Crédit {coined}|Banque {coined}>"
  dates: [dd/MM/y, dd/MM/y, d MMMM y, d MMM y, dd.MM.y, dd/MM/yy]
  towns:
    - [Paris, "750<01-20>", "01 4<#> <##> <##> <##>"]
    - [Lyon, "6900<1-9>", "04 7<2|8> <##> <##> <##>"]
    - [Marseille, "130<01-16>", "04 91 <##> <##> <##>"]
    - [Toulouse, "31<0-5>00", "05 61 <##> <##> <##>"]
    - [Nantes, "44<0-3>00", "02 40 <##> <##> <##>"]
    - [Lille, "59<000|800>", "03 20 <##> <##> <##>"]
    - [Bordeaux, "33<0-3>00", "05 56 <##> <##> <##>"]
    - [Rennes, "35<000|200|700>", "02 99 <##> <##> <##>"]
    - [Strasbourg, "67<0-2>00", "03 88 <##> <##> <##>"]
    - [Dijon, "21000", "03 80 <##> <##> <##>"]
    - [Angers, "49<0-1>00", "02 41 <##> <##> <##>"]
    - [Grenoble, "38<0-1>00", "04 76 <##> <##> <##>"]
    - [Reims, "51100", "03 26 <##> <##> <##>"]
    - [Limoges, "87<0-1>00", "05 55 <##> <##> <##>"]
    - [Nîmes, "30<000|900>", "04 66 <##> <##> <##>"]
    - [Caen, "14000", "02 31 <##> <##> <##>"]
    - [Nice, "06<0-3>00", "04 93 <##> <##> <##>"]
    - [Tours, "37<0-2>00", "02 47 <##> <##> <##>"]
    - [Amiens, "80000", "03 22 <##> <##> <##>"]
    - [Metz, "570<0|5|7>0", "03 87 <##> <##> <##>"]
    - [Brest, "29200", "02 98 <##> <##> <##>"]
    - [Rouen, "76<0-1>00", "02 35 <##> <##> <##>"]
    - [Pau, "64000", "05 59 <##> <##> <##>"]
    - [Annecy, "74000", "04 50 <##> <##> <##>"]
    - [Poitiers, "86000", "05 49 <##> <##> <##>"]
    - [Orléans, "45<0-1>00", "02 38 <##> <##> <##>"]
    - [Besançon, "25000", "03 81 <##> <##> <##>"]
    - [Troyes, "10000", "03 25 <##> <##> <##>"]
    - [Vannes, "56000", "02 97 <##> <##> <##>"]
    - [Albi, "81000", "05 63 <##> <##> <##>"]
lt_LT:
  currency: EUR
  tax: [21]
  people:
    female: [Rūta, Eglė, Asta, Jurgita, Ieva, Inga, Rasa, Lina, Greta, Agnė, Daiva, Vilma, Justina, Giedrė, Neringa, Aušra, Monika, Dovilė, Simona, Kristina, Laura, Indrė, Vaida, Gintarė]
    male: [Tomas, Mindaugas, Darius, Andrius, Mantas, Lukas, Marius, Paulius, Vytautas, Rokas, Saulius, Gediminas, Tadas, Arūnas, Linas, Karolis, Jonas, Žilvinas, Rimas, Donatas, Aurimas, Kęstutis, Ignas, Nerijus]
    family: [Kazlauskas, Jankauskas, Petrauskas, Stankevičius, Vasiliauskas, Žukauskas, Butkus, Paulauskas, Urbonas, Kavaliauskas, Navickas, Rimkus, Baranauskas, Savickas, Mockus, Sakalauskas, Šimkus, Balčiūnas, Adomaitis, Vaitkus, Mikalauskas, Grigas, Jonaitis, Kairys, Norkus, Bagdonas, Gudaitis, Lukošius, Morkūnas, Rutkauskas, Stonkus, Šukys, Tamošiūnas, Venckus, Zubrys, Čepulis, Daukša, Girdenis, Kalvaitis, Liepinis, Pocius, Radzevičius, Sabonis, Vilkas]
    female_endings: {ius: ienė, as: ienė, us: ienė, is: ienė, ys: ienė, a: ienė}
  coined: <a|ita|ena|ija|eta|ora>
  company: ["<UAB|UAB|MB|AB> „{coined}“", "UAB „{stem}os {trade}“", "<UAB|MB> {stem}os {trade}", "{coined}, UAB"]
  street: ["{road} <1-140>", "{road} <1-80>-<1-40>", "{road} <1-60><A|B>"]
  road: "<Vilniaus|Kauno|Taikos|Liepų|Pramonės|Beržų|Sodų|Vytauto|Gedimino|Žalgirio|Ateities|Ąžuolų|Draugystės|Kęstučio|Tilžės|Jaunystės|Stoties|Malūno|Ežero|Pušyno|Dvaro|Parko|Saulės|Alyvų|Lauko|Miško|Naujoji|Mokyklos|Aušros|Žemaitės|Maironio|Dariaus|Girėno|Elektrinės|Metalo|Technikos|Uosto|Tilto|Kalno|Rytų|Vėtrungės|Gėlių|Topolių|Smėlio|Žvejų|Plento|Sandėlių|Verslo|Statybininkų|Birutės|Klevų|Upės> g.|<Savanorių|Laisvės|Baltijos|Šiaurės> pr."
  town_line: "{postcode} {city}"
  phone_marks: [" ", "", ""]
  domain: lt|lt|lt|eu
  bank: "<AB |>{stem}os bankas|{stem}os kredito unija"
  company_id: <1|3>0<#######>
  dates: [y-MM-dd, y-MM-dd, y-MM-dd, y.MM.dd, "y 'm'. MMMM d 'd'."]
  towns:
    - [Vilnius, "<LT-|>0<1-9><1-3><##>", "+370 5 2<##> <####>"]
    - [Kaunas, "<LT-|><44-51><1-4><##>", "+370 37 <2-7><#####>"]
    - [Klaipėda, "<LT-|>9<1-5><1-2><##>", "+370 46 <2-4><#####>"]
    - [Šiauliai, "<LT-|>7<6-8><1-3><##>", "+370 41 <4-5><#####>"]
    - [Panevėžys, "<LT-|>3<5-7><1-2><##>", "+370 45 <4-5><#####>"]
    - [Alytus, "<LT-|>6<2-3>1<##>", "+370 6<##> <#####>"]
    - [Marijampolė, "<LT-|>68<1-3><##>", "+370 6<##> <#####>"]
    - [Utena, "<LT-|>28<1-2><##>", "+370 6<##> <#####>"]
    - [Telšiai, "<LT-|>87<1-3><##>", "+370 6<##> <#####>"]
    - [Kėdainiai, "<LT-|>57<1-2><##>", "+370 6<##> <#####>"]
    - [Mažeikiai, "<LT-|>891<##>", "+370 6<##> <#####>"]
    - [Jonava, "<LT-|>551<##>", "+370 6<##> <#####>"]
    - [Tauragė, "<LT-|>721<##>", "+370 6<##> <#####>"]
    - [Ukmergė, "<LT-|>201<##>", "+370 6<##> <#####>"]
    - [Plungė, "<LT-|>901<##>", "+370 6<##> <#####>"]
    - [Kretinga, "<LT-|>971<##>", "+370 6<##> <#####>"]
    - [Šilutė, "<LT-|>991<##>", "+370 6<##> <#####>"]
    - [Radviliškis, "<LT-|>821<##>", "+370 6<##> <#####>"]
    - [Druskininkai, "<LT-|>661<##>", "+370 6<##> <#####>"]
    - [Rokiškis, "<LT-|>421<##>", "+370 6<##> <#####>"]
    - [Biržai, "<LT-|>411<##>", "+370 6<##> <#####>"]
    - [Gargždai, "<LT-|>961<##>", "+370 6<##> <#####>"]
