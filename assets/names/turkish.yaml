female: [Aslı, Aylin, Aysel, Ayşe, Azra, Bahar, Banu, Başak, Begüm, Belgin, Berna, Betül, Beyza, Buse,
  Büşra, Canan, Cansu, Ceren, Damla, Defne, Derya, Didem, Dilara, Dilek, Duygu, Ebru, Ece, Eda, Ela, Elif,
  Emine, Esra, Ezgi, Fatma, Filiz, Gamze, Gizem, Gül, Hande, Hatice, Hülya, Kübra, Melek, Melis, Meltem,
  Merve, Nehir, Nesrin, Pelin, Pınar, Seda, Selin, Sevgi, Sibel, Tuğba, Yasemin, Zehra, Zeynep, Çiğdem,
  Özge, Özlem, İpek, İrem, Şeyma]
male: [Ahmet, Ali, Alp, Alper, Arda, Aykut, Barış, Batuhan, Berk, Berkay, Burak, Bülent, Can, Caner, Cem,
  Cengiz, Doğan, Efe, Emir, Emre, Enes, Engin, Ercan, Erdem, Eren, Erkan, Fatih, Ferhat, Furkan, Gökhan,
  Hakan, Halil, Hasan, Hüseyin, Kaan, Kemal, Kerem, Koray, Levent, Mehmet, Mert, Metin, Murat, Mustafa,
  Okan, Onur, Orhan, Ozan, Oğuz, Selim, Serkan, Sinan, Tolga, Tuncay, Uğur, Volkan, Yiğit, Yusuf, Çağlar,
  Ömer, İbrahim, İlker, İsmail]
family: [Acar, Aksoy, Aktaş, Akın, Altun, Arslan, Aslan, Ateş, Avcı, Aydın, Bayram, Bozkurt, Bulut, Coşkun,
  Demir, Demirci, Doğan, Duman, Durmaz, Ekinci, Erdem, Ergin, Eroğlu, Gül, Güler, Gündüz, Güneş, Güngör,
  Işık, Kaplan, Kara, Karaca, Karataş, Kaya, Keskin, Korkmaz, Koç, Kurt, Köse, Kılıç, Polat, Sarı, Sönmez,
  Taş, Tekin, Turan, Uçar, Yalçın, Yavuz, Yüksel, Yıldırım, Yıldız, Yılmaz, Çakır, Çelik, Çetin, Özcan,
  Özdemir, Özer, Özkan, Öztürk, Ünal, Şahin, Şen, Şimşek]
