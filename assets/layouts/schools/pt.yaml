names: "<Escola Secundária|Escola Secundária|Colégio|Externato> <{place}|{given} {family}>"
place: <do Vale|do Monte|da Quinta|da Ribeira|do Alto> <das Faias|dos Cedros|do Pinhal|da Aurora|das Oliveiras|do Moinho>
street: <Rua|Avenida|Largo> <{given} {family}|da Escola|da Estação|do Jardim>, <1-200>
systems:
  - locale: pt_PT
    town: 4700-<1-4><##> Braga|3000-<1-4><##> Coimbra|3800-<1-3><##> Aveiro|7000-<5-8><##> Évora|8000-<1-4><##> Faro|3500-<1-2><##> Viseu|2400-<1-2><##> Leiria
    phone: 2<3-8><#> <###> <###>
    dates: [dd/MM/y, dd-MM-y]
    grades:
      - {system: portuguese}
      - {system: portuguese, decimals: 1}
      - {system: portuguese, format: "{number} valores"}
      - {system: portuguese, format: "{number} ({band})"}
keys:
  student.name: Nome|Aluno/a|Nome completo
  student.listed: Aluno/a|Apelido e nome
  dates.born: Data de nascimento|Nascimento
  dates.enrolled: Data de matrícula|Ingresso
  dates.left: Conclusão|Data de saída
  dates.issued: Data|Data de emissão
  details.id: N.º de processo|Processo|N.º de aluno
  principal.name: A Direção|Direção da escola
  secretary.name: A Secretaria|Serviços Administrativos
  session: Ano letivo|Ano escolar
  name: Disciplina|Disciplinas
  code: Código|Cód.
  teacher: Docente|Professor/a
  grade: Classificação|Nota final|Class. final
  resit: 2.ª fase|Recurso
  semester_1: 1.º período|1.º P
  semester_2: 2.º período|2.º P
  semester_3: 3.º período|3.º P
  average: Média|Média do ano
  overall.average: Média final|Média global
phrases:
  title: Certidão de classificações|Registo de avaliação|Certificado de habilitações|Histórico escolar
  office: Serviços Administrativos|Ensino Secundário|Secretaria de alunos
  phone: Tel.|Telefone
  student: Identificação|Dados pessoais
  statement: <Certifica-se|Declara-se> que {student.name} <obteve as seguintes classificações|frequentou esta escola com os resultados abaixo indicados>.
  closing: <Por ser verdade, emite-se o presente documento em|Emitido a pedido em> {dates.issued}.
  note: Este documento só é válido se assinado.|Qualquer rasura invalida este documento.|Os dados constam dos registos da escola.
