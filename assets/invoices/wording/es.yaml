prefix: F|FA|FV|FAC|A|<??>
sectors: Construcciones|Hostelería|Talleres|Clínica|Inmobiliaria|Panadería|Bodegas|Asesoría|Viajes|Reformas|Carpintería|Cerámicas|Conservas|Academia
plain_names: ["{trade} {family}", "{trade} {family}", "{coined}", "{coined} {trade}", "{family} y {other}", "<Grupo|Casa|Hijos de> {family}"]
units: {piece: ud.|uds.|u., box: caja, pack: paq., set: juego, metre: m, area: m², roll: rollo, bag: saco, litre: l, kilo: kg, pair: par, hour: h|horas, day: día, month: mes, job: ud.|serv.}
terms: "{days} días|A {days} días|{days} días f.f.|{days} días netos"
methods: Transferencia|Transferencia bancaria|Ingreso en cuenta|Transferencia SEPA
reasons: Venta|Venta de mercancía|Exportación definitiva
keys:
  seller.name: Emisor|Proveedor|De|Vendedor|Datos del emisor|Empresa
  buyer.name: Cliente|Facturar a|Datos del cliente|Destinatario|Para|Comprador|Receptor
  contact: A/A|Contacto|Att.|Atención
  phone: Tel.|Teléfono|Tfno.|Telf.|Tlf.
  email: Correo|Email|E-mail|Correo-e
  website: Web|Sitio web|Internet
  vat_id: NIF|CIF|NIF-IVA|N.I.F.|C.I.F.|NIF/CIF
  tax_id: Id. fiscal|N.º fiscal
  director: Administración|Gerencia|Responsable
  eori: EORI|N.º EORI
  details.number: Factura n.º|N.º de factura|Número|N.º|Núm. factura|Factura|Documento
  details.date: Fecha|Fecha de factura|Fecha de emisión|Emitida|Emisión|Fecha factura
  details.due_date: Vencimiento|Vence|Fecha de vencimiento|Vto.|Fecha límite
  details.delivery_date: Entrega|Fecha de entrega|Fecha de operación|F. operación
  details.order: Pedido|N.º de pedido|Su pedido|Su referencia|Ref. pedido|Albarán
  details.customer_id: Cód. cliente|N.º de cliente|Cliente n.º|Cuenta|Código
  details.agent: Agente|Comercial|Le atendió|Contacto
  details.currency: Moneda|Divisa
  details.incoterms: Incoterms|Condiciones de entrega
  details.carrier: Transportista|Agencia
  details.waybill: Carta de porte|N.º de envío|Seguimiento
  details.packages: Bultos|N.º de bultos
  details.reason: Motivo|Motivo de exportación
  items.number: N.º|Lín.|Pos.
  items.code: Código|Ref.|Referencia|Cód.
  items.date: Fecha
  items.description: Descripción|Concepto|Detalle|Artículo|Denominación
  items.quantity: Cantidad|Cant.|Uds.|Unidades
  items.unit: Unidad|U.M.|Medida
  items.unit_price: Precio|Precio unitario|P. unit.|Precio ud.|Tarifa
  items.discount: Dto.|Descuento|Desc.
  items.tax_rate: IVA|Tipo IVA|I.V.A.
  items.total: Importe|Total|Subtotal|Neto|Total línea
  items.hs_code: Código SA|Partida|Código arancelario
  items.origin: Origen|País de origen
  items.net_weight: Neto kg|Peso neto (kg)
  items.gross_weight: Bruto kg|Peso bruto (kg)
  totals.subtotal: Subtotal|Suma|Importe neto|Total neto|Suma importes
  totals.discount: Descuento|Dto. comercial|Bonificación
  totals.shipping: Portes|Envío|Transporte|Gastos de envío
  totals.insurance: Seguro
  totals.tax: "IVA {rate}|IVA ({rate})|I.V.A. {rate}|Cuota IVA {rate}|{rate} IVA"
  totals.only_tax: IVA|Cuota IVA|Impuestos
  totals.total: Total|Total factura|Importe total|TOTAL|Total con impuestos
  totals.paid: Pagado|Anticipo|A cuenta|Entregado
  totals.due: Pendiente|A pagar|Total a pagar|Resto
  totals.net_weight: Peso neto|Peso neto total
  totals.gross_weight: Peso bruto|Peso bruto total
  bank: Banco|Entidad
  iban: IBAN|Cuenta|N.º de cuenta|Cuenta IBAN
  bic: BIC|SWIFT|BIC/SWIFT
  payment.holder: Titular|Beneficiario
  payment.reference: Concepto|Referencia|Ref. de pago
  payment.terms: Plazo|Condiciones|Plazo de pago
  payment.method: Forma de pago|Pago|Método|Medio de pago
  signature.name: Firma y sello|Firmado|Por la empresa|Administración
  fax: Fax
  ship_to.name: Dirección de entrega|Enviar a|Entrega
  totals.tax_rate: Tipo de IVA|Tipo
export_keys:
  seller.name: Exportador|Expedidor|Vendedor|Remitente
  buyer.name: Importador|Consignatario|Destinatario|Comprador
phrases:
  title: Factura|Factura|Factura|Factura de venta
  export_title: Factura comercial|Factura de exportación
  summary: Resumen|Resumen de la factura|Su factura
  items: Detalle de la factura|Desglose|Conceptos facturados
  payment: Datos de pago|Datos bancarios|Información de pago|Instrucciones de pago
  intro: <Conforme a su pedido|Según lo acordado>, <le facturamos los siguientes conceptos|le remitimos el detalle de su factura>.
  thanks: Gracias por su confianza.|Gracias por su pedido.|Agradecemos su preferencia.|Quedamos a su disposición.
  note: Indique el número de factura al realizar el pago.|No se admiten reclamaciones pasados <7|10|15> días.|Sus datos se tratan únicamente para gestionar la relación comercial.|Conserve esta factura como justificante.
  declaration: <Declaramos|Certificamos> que <los datos de esta factura son ciertos y exactos|esta factura refleja el precio real y el origen de la mercancía>.
  scan: Escanee para pagar|Código de pago
  page: "Página {page} de {pages}|Pág. {page}|{page}/{pages}"
  conditions_heading: Condiciones|Condiciones de pago|Notas
  conditions: "<La mercancía es de nuestra propiedad hasta su pago total.|Se aplican nuestras condiciones generales de venta.> <El retraso en el pago devengará intereses de demora.|El importe debe abonarse en la fecha indicada.> <No se admiten reclamaciones pasados <7|15|30> días.|Las devoluciones requieren autorización previa.>< Sus datos se tratan solo para gestionar esta operación.|>"
  blank_key: Observaciones|Proyecto|Forma de envío|Comentarios
  placeholder: "[Escriba aquí]|[Proyecto]|-|________"
  questions: "Si tiene alguna duda sobre esta factura, póngase en contacto con nosotros."
