# Membership and staff cards. Each layout is one invented club, library or employer.
stock: card
content:
  grammar: grammar.yaml
  locale: [en_GB, en_US, en_AU, en_IE, en_CA]
  fields:
    _staff: {choice: [true, false], shared: true}
    _place: {pattern: "<Ash|Bram|Cold|Elder|Fern|Glen|Hazel|Kings|Lark|Mill|North|Oak|Red|Stone|West><brook|bury|dale|field|gate|haven|ley|mere|ridge|wick>", shared: true}
    _employer: {pattern: "<Logistics|Engineering|Clinic|Laboratories|Foods|Software|Studios|Hotel|College|Energy|Motors|Care Group>", when: _staff, shared: true}
    _club: {pattern: "<Library|Rowing Club|Fitness|Golf Club|Museum Friends|Film Society|Tennis Club|Climbing Wall|Leisure Centre|Chess Club|Garden Society|Co-op>", when: not _staff, shared: true}
    organisation: {text: "{_place} {_employer}{_club}", format: [plain, plain, upper]}
    _given: {faker: first_name}
    _family: {faker: last_name}
    name: {text: "{_given} {_family}", format: [plain, plain, upper]}
    role: {pattern: "<<Senior |Lead |Trainee |||><Technician|Analyst|Engineer|Coordinator|Adviser|Operator>|Receptionist|Supervisor|Contractor|Site Manager>", when: _staff}
    department: {choice: [Operations, Finance, Research, Facilities, Sales, Security, IT Services, Stores, Quality], when: _staff}
    level: {choice: [Standard, Gold, Silver, Family, Student, Senior, Junior, Life, Off-peak], when: not _staff}
    _form: {integer: [1, 4], shared: true}
    _letters: {pattern: "<??>", shared: true}
    _digits: {pattern: "{1-9}###########"}
    number:
      compute: >-
        left(_digits, 6) if _form == 1 else join([_letters, left(_digits, 5)], '-') if _form == 2
        else join([left(_digits, 4), right(left(_digits, 8), 4), right(_digits, 4)], ' ') if _form == 3 else left(_digits, 9)
    issued: {date: [2015-01-01, 2025-12-31], format: &day [short, medium, MM/yy, MM/y, MMM y, y-MM-dd]}
    _years: {integer: [1, 5]}
    expires: {compute: "add_months(issued, 12 * _years) - 1", format: *day}
    phone: {pattern: "0### 555 0###", shared: true}
    barcode: {compute: "left(replace(number, ' ', ''), 12)"}
