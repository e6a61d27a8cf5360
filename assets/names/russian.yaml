female_endings: {ov: ova, ev: eva, in: ina, sky: skaya}
female: [Agata, Aleksandra, Alevtina, Alina, Alisa, Alla, Alyona, Anastasia, Anfisa, Angelina, Anna,
  Antonina, Arina, Daria, Diana, Ekaterina, Elena, Elizaveta, Eva, Evdokia, Evgenia, Faina, Galina, Inna,
  Irina, Karina, Kira, Klavdia, Kristina, Ksenia, Larisa, Lidia, Lilia, Lyubov, Lyudmila, Margarita, Maria,
  Marina, Milana, Nadezhda, Natalia, Nina, Oksana, Olesya, Olga, Polina, Raisa, Regina, Snezhana, Sofia,
  Svetlana, Taisia, Tamara, Tatiana, Ulyana, Valentina, Valeria, Varvara, Vasilisa, Vera, Veronika,
  Viktoria, Yana, Yulia, Zlata, Zoya]
male: [Aleksandr, Aleksei, Anatoly, Andrei, Anton, Arkady, Arseny, Artyom, Bogdan, Boris, Daniil, Denis,
  Dmitry, Eduard, Egor, Evgeny, Filipp, Fyodor, Gennady, Georgy, German, Gleb, Grigory, Ignat, Igor, Ilya,
  Ivan, Kirill, Konstantin, Leonid, Lev, Makar, Maksim, Matvei, Mikhail, Miron, Nikita, Nikolai, Oleg,
  Pavel, Platon, Pyotr, Rodion, Roman, Rostislav, Ruslan, Savely, Semyon, Sergei, Stanislav, Stepan,
  Timofei, Vadim, Valery, Vasily, Viktor, Vitaly, Vladimir, Vladislav, Vsevolod, Vyacheslav, Yakov,
  Yaroslav, Yuri, Zakhar]
family: [Alekseev, Andreev, Antonov, Baranov, Belov, Belyaev, Bogdanov, Borisov, Davydov, Dmitriev,
  Dubrovsky, Egorov, Filippov, Fomin, Frolov, Fyodorov, Gerasimov, Golubev, Grigoriev, Gusev, Ilyin, Ivanov,
  Kalinin, Karpov, Kiselyov, Komarov, Korolyov, Kovalyov, Kozlov, Krylov, Kuzmin, Kuznetsov, Lebedev,
  Makarov, Markov, Medvedev, Melnikov, Mikhailov, Morozov, Nikitin, Nikolaev, Novikov, Orlov, Osipov,
  Pavlov, Petrov, Pokrovsky, Polyakov, Popov, Romanov, Semyonov, Sergeev, Sidorov, Smirnov, Sokolov,
  Solovyov, Sorokin, Stepanov, Tarasov, Titov, Vasiliev, Vinogradov, Volkov, Yakovlev, Zaitsev, Zakharov,
  Zhukov]
