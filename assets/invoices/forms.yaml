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
shunned_initials: [HH, SS, SA, NS, KZ, WC]  # no firm would put these in its logo
