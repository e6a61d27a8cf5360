# Patterns that are the same in every language.
stem: <Al|Ar|Bel|Bra|Cal|Dor|El|Fer|Gal|Hel|Jor|Kel|Lu|Mar|Nor|Or|Pel|Ri|Sol|Tal|Ul|Val|Ver|Zen|Am|Cor|Del|Ev|Lin|Mon|Tor|Vi><ven|mar|dan|tel|var|lin|mer|ton|sen|vid|bor|ger|nav|tar|lum|rin>
brand: "{stem}<a|ex|o|is|on|ix>"
numbers: ["{prefix}-{year}-{serial}", "{year}/{serial}", "{prefix}{serial}", "{prefix}-{serial}", "{year}-{serial}", "{yy}{month}-{serial}", "{serial}", "{prefix}{yy}-{serial}", "{serial}/{yy}", "{prefix}/{year}/{serial}"]
orders: ["<#####>", "<??>-<#####>", "45<########>", "<?><######>", "<###>-<####>"]
customers: ["<1-9><####>", "<?>-<####>", "<??><####>", "1<#####>"]
codes: ["<1-9><#####>", "<??>-<####>", "<?><####>", "<###>-<###>", "<???><###>", "<##>.<####>"]
waybill: "<###>-<########>|<??><#########>|<##########>"
carrier: "{stem}<a|ex|o> <Cargo|Express|Freight|Logistics>"
incoterms: {seller: [EXW, FCA], buyer: [CPT, CIP, DAP, DDP]}  # whose town is the named place
origins: [CN, CN, DE, IT, PL, TW, TR, IN, VN, CZ, MX, ES, FR, JP, KR, PT]
days: [7, 10, 14, 14, 15, 21, 30, 30, 30, 45, 60]
money:  # CLDR patterns, by the side of the amount that the currency stands on
  before: ["¤#,##0.00", "¤#,##0.00", "¤#,##0.00", "¤0.00", "¤\_#,##0.00", "#,##0.00\_¤¤"]
  after: ["#,##0.00\_¤", "#,##0.00\_¤", "#,##0.00\_¤", "#,##0.00¤", "#,##0.00\_¤¤", "0.00\_¤"]

# What some generated issuers write instead of their country's usual forms.
plain_numbers: ["{serial}", "{serial}", "#{serial}", "#{serial}", "{yy}{serial}", "{year}{serial}", "{prefix} {serial}"]
other_dates:
  en_US: [y-MM-dd, MM-dd-y, M/d/yy, "MMM dd, y", "MMMM dd, y", d MMMM y, "d MMMM, y", dd MMM y, "dd MMM, y", dd-MMM-y,
    dd-MMM-yy, MM.dd.y, "EEEE, MMMM d, y", y/MM/dd]
  en: [y-MM-dd, dd-MM-y, d/M/y, dd/MM/yy, dd.MM.yy, dd MMMM y, "d MMMM, y", "dd MMM, y", "MMMM d, y", dd MMM yy, dd-MMM-yy,
    EEE d MMM y, y.MM.dd]
  de: [d.M.y, y-MM-dd, dd. MMM y, dd. MMMM y]
  fr: [dd-MM-y, y-MM-dd, dd MMMM y, d/M/y]
  es: [d/M/y, y-MM-dd, dd.MM.y, dd MMMM y]
  lt: [y MM dd, y/MM/dd, y-MM-dd]
other_money:
  before: ["#,##0.00", "0.00", "¤\_0.00", "¤\_#,##0.00", "¤¤\_#,##0.00"]
  after: ["#,##0.00", "0.00", "¤\_#,##0.00", "¤¤\_#,##0.00"]
