prefix: F|FA|FAC|FC|<??>
sectors: Bâtiment|Immobilier|Boulangerie|Garage|Menuiserie|Voyages|Restauration|Mécanique|Optique|Éditions|Paysages|Traiteur|Vignobles|Santé
plain_names: ["{family} {trade}", "{trade} {family}", "{coined}", "{coined} {trade}", "{family}-{other}", "<Maison|Atelier|Groupe> {family}", "{family} et {other}"]
units: {piece: pce|u.|unité, box: boîte|bte, pack: paquet|lot, set: jeu, metre: m|ml, area: m², roll: rouleau, bag: sac, litre: l, kilo: kg, pair: paire, hour: h|heure, day: jour, month: mois, job: forfait|fft}
terms: "{days} jours|{days} jours nets|Sous {days} jours|À {days} jours"
methods: Virement|Virement bancaire|Virement SEPA|Par virement
reasons: Vente|Vente ferme|Exportation définitive
keys:
  seller.name: Émetteur|Fournisseur|Vendeur|De|Société
  buyer.name: Client|Facturé à|Adresse de facturation|Destinataire|Facturer à|Acheteur|Adressé à
  contact: Contact|À l’attention de|Attn
  phone: Tél.|Téléphone|Tél|Standard
  email: Courriel|E-mail|Mél|Email
  website: Site|Web|Site web
  vat_id: N° TVA|TVA intracom.|N° de TVA|TVA|Id. TVA|TVA intra.
  tax_id: N° fiscal|Id. fiscal
  company_id: SIREN|N° SIREN|RCS
  director: Direction|Gérance|Responsable
  eori: EORI|N° EORI
  details.number: Facture n°|N° de facture|Numéro|N°|Référence|N° de pièce
  details.date: Date|Date de facture|Date d’émission|Émise le|Facturé le
  details.due_date: Échéance|Date d’échéance|À régler avant le|Date limite|Payable le
  details.delivery_date: Livraison|Date de livraison|Livré le|Date de vente
  details.order: Commande|N° de commande|Votre référence|Bon de commande|V/Réf.
  details.customer_id: Code client|N° client|Compte client|Réf. client
  details.agent: Suivi par|Contact|Établie par|Votre contact
  details.currency: Devise|Monnaie
  details.incoterms: Incoterms|Conditions de livraison
  details.carrier: Transporteur|Expédié par
  details.waybill: N° de suivi|Lettre de voiture|LTA
  details.packages: Colis|Nombre de colis
  details.reason: Motif|Motif de l’exportation
  items.number: N°|Ligne|Pos.
  items.code: Réf.|Référence|Code|Code article
  items.date: Date
  items.description: Désignation|Description|Libellé|Article|Détail
  items.quantity: Qté|Quantité|Qté.|Nombre
  items.unit: Unité|U.|Cond.
  items.unit_price: Prix unitaire|P.U. HT|PU HT|Prix HT|Tarif
  items.discount: Remise|Rem.
  items.tax_rate: TVA|Taux TVA|Taux
  items.total: Montant HT|Total HT|Montant|Total|Net HT
  items.hs_code: Code SH|Code douanier|Position tarifaire
  items.origin: Origine|Pays d’origine
  items.net_weight: Net kg|Poids net (kg)
  items.gross_weight: Brut kg|Poids brut (kg)
  totals.subtotal: Total HT|Sous-total|Montant HT|Sous-total HT|Total hors taxes
  totals.discount: Remise|Remise globale|Rabais
  totals.shipping: Port|Frais de port|Livraison|Transport
  totals.insurance: Assurance
  totals.tax: "TVA {rate}|TVA à {rate}|TVA ({rate})|T.V.A. {rate}"
  totals.only_tax: TVA|Montant TVA|Total TVA
  totals.total: Total TTC|Montant TTC|Total|Total général|TOTAL TTC
  totals.paid: Acompte|Déjà réglé|Acompte versé
  totals.due: Net à payer|Reste dû|Solde|Reste à payer
  totals.net_weight: Poids net|Poids net total
  totals.gross_weight: Poids brut|Poids brut total
  bank: Banque|Domiciliation|Établissement
  iban: IBAN
  bic: BIC|SWIFT|Code BIC
  payment.holder: Titulaire|Bénéficiaire
  payment.reference: Référence|Libellé|À rappeler
  payment.terms: Conditions|Délai|Délai de paiement
  payment.method: Règlement|Mode de paiement|Paiement|Mode de règlement
  signature.name: Cachet et signature|Signature|La direction|Service comptable
  fax: Fax|Télécopie
  ship_to.name: Adresse de livraison|Livré à|Livraison
  totals.tax_rate: Taux de TVA|Taux
export_keys:
  seller.name: Exportateur|Expéditeur|Vendeur
  buyer.name: Destinataire|Importateur|Acheteur
  totals.total: Total|Total facture|Valeur totale
phrases:
  title: Facture|Facture|Facture|Facture de vente
  export_title: Facture commerciale|Facture export
  summary: Récapitulatif|Synthèse|Votre facture en bref
  items: Détail de la facture|Détail des montants|Éléments facturés
  payment: Coordonnées bancaires|Modalités de paiement|Informations de paiement|Pour nous régler
  intro: <Suite à votre commande|Comme convenu>, <veuillez trouver le détail de votre facture|nous vous facturons les éléments suivants>.
  thanks: Merci de votre confiance.|Nous vous remercions de votre commande.|Merci et à bientôt.|Nous restons à votre disposition.
  note: Pas d’escompte pour paiement anticipé.|Tout retard entraîne des pénalités et une indemnité de recouvrement de 40 €.|Merci de rappeler le numéro de facture avec votre règlement.|Toute réclamation doit nous parvenir sous <8|10|15> jours.
  declaration: Nous <certifions|déclarons> que <les renseignements de cette facture sont exacts|cette facture indique le prix réel et l’origine des marchandises>.
  scan: Scannez pour payer|Code de paiement
  page: "Page {page} sur {pages}|Page {page}|{page}/{pages}"
  conditions_heading: Conditions de règlement|Conditions|Mentions
  conditions: "<Les marchandises restent notre propriété jusqu’au paiement intégral.|Nos conditions générales de vente s’appliquent.> <Tout retard entraîne des pénalités et une indemnité de recouvrement de 40 euros.|Aucun escompte n’est accordé pour paiement anticipé.> <Toute réclamation doit nous parvenir sous <5|8|15> jours.|Aucun retour sans notre accord préalable.>"
  blank_key: Remarques|Projet|Mode d’envoi|Observations|Affaire
  placeholder: "[Saisir le texte]|[Projet]|-|________"
  questions: "Pour toute question sur cette facture, contactez notre service comptable."
