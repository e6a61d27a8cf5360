# The layouts of generated schools. Every key is described in docs/layouts.md.
looks: {size_pt: [8, 11]}

pages:
  margin_mm: [14, 26]
  top_mm: [11, 24]
  bottom_mm: [8, 16]
  fill: [0.8, 0.97]
  footer:
    align: [left, centre, centre]
    frame: [none, above]
    children:
      - {use: address_line, chance: 0.4}
      - {text: "{say.note}", role: small, chance: 0.7}
      - {text: "{page} / {pages}", role: small, chance: 0.4, align: right}
  body:
    spacing_mm: [4, 8]
    children:
      - {use: head}
      - {use: title, align: [left, centre, centre]}
      - one_of:
          - {use: student, weight: 2}
          - {spacing_mm: [3, 5], children: [{use: student}, {text: "{say.statement}"}]}
          - {spacing_mm: [3, 5], children: [{text: "{say.statement}"}, {use: dates}]}
      - {use: years}
      - {use: overall, chance: 0.7, size: [0.35, 0.5], place: [left, right]}
      - {text: "{say.closing}", chance: 0.6}
      - one_of:
          - {split: horizontal, shuffle: true, children: [{use: principal}, {use: secretary}], weight: 2}
          - {use: principal, size: 0.4, place: [left, centre, right, right]}
          - {picture: signature, field: secretary.name, stamp: 0.9, size: 0.4, place: [left, centre, right]}

parts:
  crest: {picture: logo, width_mm: [17, 26]}
  title: {text: "{say.title}", role: [title, name]}
  address_line: {text: "{say.street}, {say.town} · {say.telephone}", role: small}
  school:
    children:
      - {text: "{say.school}", role: name}
      - {text: "{say.office}", chance: 0.5}
      - one_of:
          - {use: address_line}
          - {text: ["{say.street}", "{say.town}"], role: [body, small]}

  head:
    spacing_mm: [2, 3]
    children:
      - one_of:
          - {align: centre, spacing_mm: 1.5, children: [{use: crest, chance: 0.8}, {use: school}]}
          - weight: 2
            split: horizontal
            valign: centre
            frame: [none, none, none, tint, solid, box]
            children: [{use: crest, size: 0.01}, {use: school}, {use: title, chance: 0.3}]
          - split: horizontal
            shuffle: true
            valign: centre
            frame: [none, none, tint, solid]
            children: [{use: crest, size: 0.2}, {use: school}]
          - {split: horizontal, shuffle: true, valign: bottom, children: [{use: school}, {use: title}]}
      - {picture: rule, chance: 0.4}

  student:
    spacing_mm: [1, 2]
    children:
      - {text: "{say.student}", role: heading, chance: 0.35}
      - one_of:
          - weight: 2
            split: horizontal
            frame: [none, none, box, tint]
            children:
              - {pairs: {student.name: 1, student.listed: 1, details.id: 0.9, dates.born: 0.8}}
              - {pairs: {dates.enrolled: 1, dates.left: 0.8, dates.issued: 0.5}}
          - pairs: {student.name: 1, student.listed: 1, details.id: 0.9, dates.born: 0.8, dates.issued: 0.4}
            form: [columns, inline, grid, strip, strip]
  dates: {pairs: {details.id: 1, dates.born: 0.8, dates.enrolled: 0.5}, form: [run, strip, columns]}

  years:
    repeat: years
    abreast: [1, 1, 2]
    spacing_mm: [1, 2]
    children:
      - one_of:
          - {text: "{years.*.title}", role: [heading, bold]}
          - {text: "{years.*.title}< – |, | · >{years.*.session}", role: [heading, bold]}
          - split: horizontal
            valign: bottom
            children: [{text: "{years.*.title}", role: [heading, bold]}, {pairs: [years.*.session], form: inline}]
      - table: years.*.subjects
        columns: {code: 0.35, name: 1, teacher: 0.25, semester_1: 1, semester_2: 1, semester_3: 1, credits: 0.6,
          grade: 1, resit: 1, earned: 0.3}
      - {pairs: [years.*.average, years.*.gpa], form: run, chance: 0.6, align: [left, right, right]}

  overall:
    pairs: {overall.average: 1, overall.gpa: 1, overall.earned: 0.7}
    form: [inline, spread, grid]

  principal: {picture: signature, field: principal.name, stamp: 0.85}
  secretary: {picture: signature, field: secretary.name}
