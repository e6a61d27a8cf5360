female: [Ai, Aiko, Akane, Akari, Akemi, Asuka, Aya, Ayaka, Ayumi, Chie, Chihiro, Emi, Eri, Erika, Fumiko,
  Hana, Haruka, Hina, Hitomi, Honoka, Kaho, Kana, Kanako, Kaori, Kasumi, Keiko, Koharu, Kumiko, Kyoko,
  Madoka, Mai, Maki, Mami, Manami, Mariko, Mayu, Megumi, Mei, Midori, Miho, Mika, Mio, Misaki, Miyu, Momoka,
  Nanami, Naoko, Natsumi, Noriko, Reiko, Riko, Rina, Sachiko, Saki, Sakura, Sayaka, Shiori, Tomoko, Yoko,
  Yui, Yuka, Yumi, Yuna]
male: [Akihiro, Akio, Atsushi, Daichi, Daiki, Daisuke, Eiji, Fumio, Goro, Hajime, Haruki, Haruto, Hayato,
  Hideki, Hiroki, Hiroshi, Hiroto, Ichiro, Isamu, Itsuki, Jiro, Junichi, Kaito, Kazuki, Kazuya, Keisuke,
  Ken, Kenji, Kenta, Koji, Kosuke, Kota, Manabu, Masaki, Masaru, Masato, Minoru, Naoki, Noboru, Osamu, Riku,
  Ryo, Ryota, Satoshi, Shinji, Sho, Shota, Shun, Sota, Susumu, Tadashi, Takashi, Takeshi, Takumi, Takuya,
  Taro, Tatsuya, Tetsuya, Tomoya, Toru, Yamato, Yusuke, Yuta, Yuto]
family: [Abe, Ando, Aoki, Arai, Endo, Fujii, Fujita, Fujiwara, Fukuda, Goto, Hara, Harada, Hasegawa,
  Hashimoto, Hayashi, Hirano, Ikeda, Imai, Inoue, Ishida, Ishii, Ishikawa, Ito, Kaneko, Kato, Kikuchi,
  Kimura, Kobayashi, Kojima, Kondo, Kubo, Maeda, Maruyama, Matsuda, Matsumoto, Miura, Miyazaki, Mori,
  Morita, Murakami, Nakagawa, Nakajima, Nakamura, Nakano, Nishimura, Ogawa, Okada, Okamoto, Ono, Ota, Saito,
  Sakai, Sakamoto, Sasaki, Sato, Shibata, Shimizu, Suzuki, Takahashi, Takeuchi, Tamura, Tanaka, Ueda, Wada,
  Watanabe, Yamada, Yamaguchi, Yamamoto, Yoshida]
