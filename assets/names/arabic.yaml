female: [Aaliyah, Abir, Afaf, Aicha, Alia, Amal, Amina, Amira, Anisa, Asma, Aya, Basma, Bushra, Dalal,
  Dalia, Dounia, Fadwa, Farah, Farida, Fatima, Ghada, Habiba, Hafsa, Hajar, Hala, Halima, Hanan, Hiba,
  Houda, Ikram, Iman, Jamila, Karima, Kawtar, Khadija, Lamia, Latifa, Layla, Lina, Lubna, Maha, Malak,
  Manal, Mariam, Marwa, Mouna, Nabila, Nada, Nadia, Naima, Najat, Nawal, Nour, Rania, Rasha, Rim, Sabah,
  Safa, Salma, Samira, Sana, Siham, Soukaina, Wafa, Yasmin, Zahra, Zainab]
male: [Abdallah, Abdelaziz, Abdelkader, Adel, Adnan, Ahmed, Akram, Ali, Amin, Anas, Anwar, Ayman, Ayoub,
  Aziz, Badr, Bashir, Bassam, Bilal, Driss, Fadi, Fahd, Faisal, Farid, Fouad, Ghassan, Habib, Hamid, Hamza,
  Hassan, Hicham, Hussein, Ibrahim, Ilyas, Imad, Ismail, Jamal, Kamal, Karim, Khalid, Mahmoud, Majid,
  Marwan, Mehdi, Mohamed, Mounir, Mustafa, Nabil, Nasser, Omar, Othman, Rachid, Rami, Reda, Said, Salah,
  Salim, Samir, Tariq, Walid, Yahya, Yassin, Youssef, Zakaria, Ziad]
family: [Abbas, Abdullah, Alami, Alaoui, Amrani, Ansari, Awad, Aziz, Badawi, Bakri, Barakat, Belhaj, Benali,
  Benjelloun, Bennani, Berrada, Bouazza, Bouzid, Chaoui, Cherkaoui, Daher, Darwish, El Amrani, El Fassi,
  El Idrissi, El Masri, Fakhoury, Farhat, Ghanem, Haddad, Hakimi, Halabi, Hamdan, Hamdi, Hariri, Hijazi,
  Issa, Jaber, Kanaan, Kassab, Khalil, Khatib, Khoury, Lahlou, Maalouf, Mansour, Meziane, Mourad, Najjar,
  Nassar, Ouazzani, Qasim, Rahmani, Saad, Sabbagh, Saidi, Saleh, Shahin, Slimani, Suleiman, Taha, Tahiri,
  Tazi, Trabelsi, Yassine, Zaidan, Ziani]
