# What offices stamp and write on a page. A language that is not listed gets English.
en:
  dated: [RECEIVED, RECEIVED, PAID, ENTERED, APPROVED, POSTED, SCANNED, CHECKED]
  offices: [ACCOUNTS PAYABLE, MAIL ROOM, FINANCE, RECORDS, HEAD OFFICE, REGISTRY]
  alone: [COPY, PAID, FILE COPY, URGENT, DUPLICATE, CONFIDENTIAL]
  notes: [paid, OK, file, checked, copy, please check, call back, entered, urgent, to accounts, keep]
de:
  dated: [EINGEGANGEN, EINGEGANGEN, BEZAHLT, GEBUCHT, GEPRÜFT, ERLEDIGT]
  offices: [BUCHHALTUNG, POSTSTELLE, EINKAUF, SEKRETARIAT]
  alone: [KOPIE, BEZAHLT, EILT, DUPLIKAT, VERTRAULICH]
  notes: [bezahlt, erledigt, Ablage, geprüft, bitte prüfen, Kopie, eilt]
es:
  dated: [RECIBIDO, RECIBIDO, PAGADO, CONTABILIZADO, REVISADO, ENTRADA]
  offices: [CONTABILIDAD, REGISTRO, SECRETARÍA, ADMINISTRACIÓN]
  alone: [COPIA, PAGADO, URGENTE, DUPLICADO, CONFIDENCIAL]
  notes: [pagado, visto, archivar, revisar, copia, urgente, pendiente]
fr:
  dated: [REÇU LE, REÇU LE, PAYÉ LE, SAISI LE, ARRIVÉ LE, VÉRIFIÉ]
  offices: [COMPTABILITÉ, COURRIER, SECRÉTARIAT, ACHATS]
  alone: [COPIE, PAYÉ, URGENT, DUPLICATA, CONFIDENTIEL]
  notes: [payé, vu, à classer, à vérifier, copie, urgent, réglé]
it:
  dated: [RICEVUTO, PAGATO, REGISTRATO, PERVENUTO]
  offices: [CONTABILITÀ, PROTOCOLLO, SEGRETERIA]
  alone: [COPIA, PAGATO, URGENTE, RISERVATO]
  notes: [pagato, visto, archiviare, copia, urgente]
pt:
  dated: [RECEBIDO, PAGO, LANÇADO, CONFERIDO]
  offices: [CONTABILIDADE, SECRETARIA, FINANCEIRO]
  alone: [CÓPIA, PAGO, URGENTE, CONFIDENCIAL]
  notes: [pago, visto, arquivar, conferir, urgente]
nl:
  dated: [ONTVANGEN, BETAALD, GEBOEKT, INGEKOMEN]
  offices: [BOEKHOUDING, POSTKAMER, ADMINISTRATIE]
  alone: [KOPIE, BETAALD, SPOED, VERTROUWELIJK]
  notes: [betaald, akkoord, archief, kopie, spoed]
lt:
  dated: [GAUTA, GAUTA, APMOKĖTA, PATIKRINTA]
  offices: [BUHALTERIJA, RAŠTINĖ]
  alone: [KOPIJA, APMOKĖTA, SKUBU]
  notes: [apmokėta, gauta, patikrinti, kopija, skubu]
