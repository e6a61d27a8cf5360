female: [Afsaneh, Anahita, Arezoo, Atefeh, Ava, Azadeh, Azar, Bahar, Banafsheh, Bita, Darya, Delaram, Donya,
  Elaheh, Elham, Farahnaz, Fariba, Farzaneh, Fatemeh, Fereshteh, Forough, Ghazal, Golnar, Golnaz, Hasti,
  Hengameh, Homa, Katayoun, Kimia, Ladan, Laleh, Leila, Mahnaz, Mahsa, Mahshid, Mahtab, Mandana, Marjan,
  Maryam, Mina, Mitra, Mojgan, Nahid, Narges, Nasrin, Nazanin, Neda, Negar, Niloufar, Parastoo, Parisa,
  Pegah, Roya, Sahar, Sepideh, Setareh, Shabnam, Shirin, Simin, Soraya, Taraneh, Yasaman, Ziba]
male: [Afshin, Alireza, Amir, Arash, Ardeshir, Arman, Arsalan, Ashkan, Babak, Bahman, Bahram, Behnam,
  Behrouz, Behzad, Bijan, Dariush, Ehsan, Esfandiar, Faramarz, Farbod, Farhad, Fariborz, Farshid, Farzad,
  Fereydoun, Hamed, Hooman, Hossein, Houshang, Iraj, Jamshid, Javad, Kambiz, Kamran, Kaveh, Keyvan, Khosrow,
  Kian, Kourosh, Manouchehr, Masoud, Mehran, Mehrdad, Milad, Mohsen, Morteza, Navid, Nima, Omid, Parsa,
  Parviz, Payam, Pedram, Peyman, Pouya, Ramin, Reza, Saman, Shahram, Shayan, Siamak, Siavash, Sohrab,
  Soroush]
family: [Abbasi, Afshar, Ahmadi, Akbari, Alavi, Alizadeh, Amini, Asadi, Azimi, Bagheri, Bahrami, Daneshvar,
  Davoodi, Dehghan, Ebrahimi, Esfahani, Eskandari, Farahani, Farhadi, Fathi, Ghasemi, Ghorbani, Golzar,
  Hashemi, Hedayati, Heidari, Hosseini, Jafari, Jalali, Jamshidi, Kamali, Karimi, Kashani, Kazemi, Kermani,
  Khosravi, Kiani, Mahdavi, Maleki, Mirzaei, Mohammadi, Moradi, Mousavi, Naderi, Najafi, Nazari, Nouri,
  Pakzad, Rahimi, Ranjbar, Rashidi, Rezaei, Rostami, Sadeghi, Safavi, Salehi, Sharifi, Shirazi, Soltani,
  Tabrizi, Taheri, Tehrani, Yazdani, Zamani, Zand]
