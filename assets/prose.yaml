# What invented prose is made of. {name} is one of that list, from the text's topic, its manner or `phrases`.
# <a|b> is a choice (docs/patterns.md), and *this* is italic, **this** bold. All of it is made up, the figures too.

manners:
  report:
    sentences: [2, 5]
    chances: {heading: 0.45, numbered: 0.5, list: 0.17, table: 0.17, figure: 0.17, quote: 0.04, note: 0.04}
    phrases:
      title: ["<Annual|Interim|Quarterly> review of {subject}", "{subject}: <progress and plans|the way ahead|a report to the board|what has changed>", "Improving {subject} in {place}", "Report on {subject}, {year}"]
      opening: ["this report <describes|reviews|sets out> the state of {subject} in {place}, and what {actors} expect of the coming year.", "in {month} {year} {body} asked for an account of {subject}.", "{subject} has <seldom|rarely> had as much attention as it had in {year}."]
      closing: ["{body} will return to {subject} in {month}.", "we thank the {actors} who gave their time to this review.", "on balance, the case for {action} is <strong|sound|not yet made>."]
      heading: [Background, Summary of findings, What we did, Costs and funding, Risks, Recommendations, Next steps, The year in figures, "Views of {actors}", "{action}", "Changes in {measure}", "The position in {place}"]
  paper:
    sentences: [3, 7]
    chances: {heading: 0.4, numbered: 0.85, list: 0.07, table: 0.16, figure: 0.2, quote: 0.02, note: 0.05}
    phrases:
      title: ["the effect of {cause} on {measure}: evidence from {place}", "<measuring|estimating|predicting> {measure} under {cause}", "does {action} <change|improve|reduce> {measure}?", "a <comparative|field|long-term> study of {subject}", "{cause}, {measure} and the future of {subject}"]
      opening: ["**Abstract.** We study how {cause} bears on {measure}, using records of {number} {things}.", "**Summary.** Little is known of the link between {cause} and {measure}.", "**Abstract.** This paper offers a new account of {subject}, and tests it in {place}."]
      closing: ["further work should ask whether these results hold outside {place}.", "we conclude that {clause}.", "these findings give <qualified|some|strong> support to {action}."]
      heading: [Introduction, Related work, Data, Methods, Study design, Results, Discussion, Limitations, Robustness, "A model of {measure}", "The role of {cause}"]
  letter:
    sentences: [2, 4]
    chances: {heading: 0.06, list: 0.16, table: 0.07}
    phrases:
      title: ["{subject} in {place}", "your enquiry about {subject}", "proposal for {action}", "changes to {subject} from {month}"]
      opening: ["thank you for your letter of <1-28> {month} about {subject}.", "I am writing to let you know of our plans for {action}.", "further to our meeting in {place}, I enclose our notes on {subject}.", "I am sorry that it has taken so long to answer your questions about {cause}."]
      closing: ["please let me know by <1-28> {month} if you wish to comment.", "do get in touch if anything here is unclear.", "I look forward to hearing from you."]
      heading: [What happens next, Why we are writing, How this affects you, Costs]

phrases:
  sentence:
    - "{clause}."
    - "{clause}."
    - "{linker}, {clause}."
    - "{linker}, {clause}."
    - "{clause}, <but|and|while|although|whereas> {clause}."
    - "{when}, {clause}."
    - "{when}, {clause}; {clause}."
    - "<although|because|since|even where> {clause}, {clause}."
    - "{witness} {says} that {clause}."
    - "it is <clear|likely|doubtful|often said|worth noting|not surprising> that {clause}."
    - "{clause} (<see above|about {percent}|{surname}, {year}|{number} in all>)."
    - "there are <two|three|several> reasons for this, of which the <first|chief|simplest> is {cause}."
    - "<what|how much> would {action} <cost|achieve|change>?"
    - "the term *{term}* is used here in its <narrow|usual|widest> sense."
    - "of the {number} {things} that were <examined|counted|listed|visited>, {percent} were {quality}."
    - "{clause}, which <explains|may explain|does not explain> why {clause}."
    - "if {cause} continues, {actors} will have to <consider|weigh|pay for> {action}."
    - "not all {things} are {quality}, and those that are tend to be <older|smaller|further from {place}|harder to replace>."
    - "the <main|real|remaining> <difficulty|question|risk> is not {cause} but {cause}."
    - "{action} would cost about <$|£|€><2-95>,<0-9>00 a year, or {percent} of the present budget."
  clause:
    - "{measure} {moved} by {percent} {when}"
    - "{measure} {moved} <slightly|sharply|steadily|for the first time> in {place}"
    - "{measure} <depends on|varies with|is sensitive to|has little to do with> {cause}"
    - "{cause} <remains|has become|is no longer> <a concern|the largest cost|a source of delay|hard to measure>"
    - "<most|many|few|some|nearly all> {actors} <welcomed|opposed|had not heard of|asked about|have begun> {action}"
    - "{actors} <report|expect|describe|complain of> {things} that are {quality}"
    - "{body} <agreed to|decided against|has set aside money for|is still considering> {action}"
    - "{action} <has helped|made little difference|proved harder than expected|took longer than planned|paid for itself>"
    - "the {things} in {place} <are|were|seem> {quality}"
    - "{quality} {things} <account for|make up> {percent} of the total"
    - "we <found|saw|could find> <no|little|some|clear> <sign|evidence> of {cause}"
    - "the records of {subject} <go back to {year}|are incomplete|were kept by hand until {year}|cover {number} {things}>"
    - "the gap between {place} and {place} has <narrowed|widened|all but closed>"
    - "nobody <knows|has asked|can yet say> how {cause} affects {measure}"
    - "{actors} and {actors} <disagree about|share an interest in|are both affected by> {subject}"
    - "<a survey|an audit|a trial|an earlier study> of {number} {things} <pointed to|ruled out|drew attention to> {cause}"
  linker: [however, in addition, as a result, by contrast, in practice, for example, even so, at the same time, on the whole, in short, more importantly, unfortunately, as expected, in other words]
  when: ["in {year}", "since {year}", "between {month} and {month}", "over the last <two|three|five|ten> years", "during the <first|second|third> quarter", "by the end of {month}", "in the same period", "after <6|12|18> months"]
  moved: [rose, fell, grew, dropped, increased, declined, recovered, changed]
  says: [argues, notes, found, suggests, points out, warns, estimates, accepts]
  witness: ["{surname}", "{surname} ({year})", "{body}", "Dr {surname}", "a report by {surname}", "one of the {actors}"]
  body: [the committee, the board, the council, the working group, the department, the review panel, the trust]
  place: ["<Ash|Bram|Cold|Elder|Fern|Glen|Hazel|Lark|Mill|Oak|Stone><brook|bury|dale|field|haven|ley|wick>", "the <north|south|east|west>", "<rural|coastal|upland|urban> districts", "the <larger|smaller> towns"]
  month: [January, February, March, April, May, June, July, August, September, October, November, December]
  year: ["20<05-24>", "20<15-25>", "19<85-99>"]
  number: ["<12-99>", "<100-950>", "<1-9>,<100-999>"]
  percent: ["<2-65>%", "<1-40>.<1-9>%", "<3-45> per cent", "a <third|quarter|fifth|tenth>"]
  subheading: ["{cause}", "{action}", "Trends in {measure}", "{things} in {place}", Scope, Sources, Open questions, Earlier estimates]
  note: ["see {surname} ({year}), pp. <10-60>–<61-99>.", "figures for {year} are provisional.", "{clause}.", "this leaves out {number} {things} for which we have no records.", "{surname} and {surname}, *Notes on {subject}*, {year}."]
  quotation: ["“{clause}, and {clause}.”", "“we have known for years that {clause}.”"]
  before_steps: ["we <propose|recommend|plan> the following:", "{body} has agreed to these steps:", "the work falls into several parts:"]
  before_points: ["the main <findings|points|results> are these:", "several things stand out:", "{actors} raised these points:"]
  step: ["<begin|continue|review|budget for> {action}<| by {month}| in {place}>", "<consult|inform|train> {actors} <on|about> {cause}", "<publish|record|monitor> {measure} every <month|quarter|year>", "replace {things} that are {quality}"]
  point: ["{clause}.", "{clause}.", "**{term}:** {clause}."]
  detail: ["{things} in {place}", "{measure}, {when}", "{cause}"]
  table_caption: ["{measure} by <area|site|group>", "{things} examined, {year}", "summary of {measure} and {measure}", "estimated cost of {action}"]
  bars_caption: ["{measure} in each district.", "number of {things}, by year."]
  lines_caption: ["{measure} since {year}.", "monthly {measure} before and after {action}."]
  points_caption: ["{measure} against {measure}, for {number} {things}."]
  pie_caption: ["{things} by type, {year}.", "where the money for {subject} goes."]
  network_caption: ["the stages of {action}.", "how {cause} is thought to affect {measure}."]
  first_column: [Area, Site, Group, Item, Category]
  group_column: [Region, Phase, Class]
  group: [North, South, Central, Coastal, Inland, Pilot, Control, Other]
  row: ["{place}", "{term}", "{things}", "Site <A|B|C|D|E><1-9>"]
  column: [Count, Mean, Share, Total, Cost, Change, Median, Rate, Target, Actual, Min., Max., Index]
  figure_form: ["<1-480>", "<0-99>.<0-9>", "0.<01-99>", "<1-95>%", "<1-40>,<100-999>", "<+|-><0-19>.<0-9>"]
  source: ["Source: {surname}, {year}.", Totals may differ owing to rounding.]

topics:
  water:
    subject: [water supply, flood defence, river management]
    measure: [daily demand, leakage, the river level, water quality, pumping cost]
    cause: [heavy rainfall, ageing pipework, summer drought, farm run-off, new housing]
    action: [metering every home, relining the mains, restoring the wetlands, raising the banks]
    things: [reservoirs, pumping stations, boreholes, culverts, samples]
    actors: [engineers, farmers, residents, inspectors]
    quality: [in poor repair, below capacity, silted up, recently tested]
    term: [catchment, base flow, headroom, storm overflow]
  transport:
    subject: [public transport, road safety, local rail service]
    measure: [journey time, passenger traffic, fare income, punctuality, fuel use]
    cause: [congestion, a shortage of drivers, winter weather, home working, the price of parking]
    action: [adding bus lanes, simplifying fares, reopening the branch line, lowering the speed limit]
    things: [routes, junctions, vehicles, stations, timetables]
    actors: [commuters, operators, cyclists, planners]
    quality: [overcrowded, lightly used, unreliable, accessible]
    term: [headway, modal share, peak load, interchange]
  health:
    subject: [community health care, hospital admission, care at home]
    measure: [waiting time, length of stay, staff turnover, the recovery rate, attendance]
    cause: [seasonal illness, an ageing population, late referral, distance from a clinic, night work]
    action: [extending opening hours, screening earlier, sharing records, training more nurses]
    things: [clinics, wards, appointments, prescriptions, cases]
    actors: [patients, nurses, carers, pharmacists]
    quality: [urgent, fully staffed, overdue, routine]
    term: [triage, follow-up, discharge, prevalence]
  schools:
    subject: [primary education, adult learning, library provision]
    measure: [attendance, class size, reading age, enrolment, spending per pupil]
    cause: [teacher turnover, travel time, family income, the new curriculum, lack of space]
    action: [tutoring in small groups, lengthening the day, lending laptops, merging classes]
    things: [schools, courses, classrooms, lessons, examinations]
    actors: [teachers, parents, pupils, governors]
    quality: [oversubscribed, well equipped, optional, free of charge]
    term: [attainment, cohort, catch-up, literacy]
  farming:
    subject: [soil management, fruit growing, dairy farming]
    measure: [yield, soil moisture, the price at market, fertiliser use, herd size]
    cause: [late frost, erosion, a fungal disease, the cost of feed, scarce labour]
    action: [rotating crops, planting hedges, irrigating at night, selling direct]
    things: [fields, orchards, holdings, varieties, plots]
    actors: [growers, buyers, tenants, advisers]
    quality: [organic, waterlogged, productive, left fallow]
    term: [tillage, cover crop, rootstock, grazing]
  energy:
    subject: [energy supply, home heating, the regional grid]
    measure: [peak demand, output, the average bill, heat loss, storage capacity]
    cause: [cold weather, the price of gas, poor insulation, calm days, electric vehicles]
    action: [insulating lofts, fitting heat pumps, building a solar park, charging by the hour]
    things: [turbines, substations, meters, boilers, dwellings]
    actors: [suppliers, households, installers, landlords]
    quality: [efficient, obsolete, connected, idle]
    term: [base load, tariff, curtailment, retrofit]
  software:
    subject: [software maintenance, data storage, customer support]
    measure: [response time, the error rate, memory use, throughput, test coverage]
    cause: [network delay, duplicated code, a surge in traffic, unclear requirements, old hardware]
    action: [caching results, rewriting the scheduler, releasing weekly, automating the tests]
    things: [servers, requests, modules, databases, tickets]
    actors: [developers, users, administrators, reviewers]
    quality: [undocumented, stable, redundant, slow]
    term: [latency, rollback, replica, backlog]
  trade:
    subject: [town centre trade, small business lending, the housing market]
    measure: [turnover, average rent, employment, the vacancy rate, household debt]
    cause: [online shopping, higher interest, late payment, tourism, a weak currency]
    action: [cutting business rates, converting empty offices, holding a weekly market, offering small loans]
    things: [shops, firms, leases, loans, premises]
    actors: [traders, lenders, customers, investors]
    quality: [profitable, vacant, family-owned, in arrears]
    term: [footfall, margin, collateral, cash flow]
  wildlife:
    subject: [woodland conservation, coastal wildlife, bird migration]
    measure: [breeding success, canopy cover, species richness, body weight, the survival rate]
    cause: [habitat loss, warmer springs, grazing by deer, light at night, an invasive weed]
    action: [fencing the reserve, replanting oak, digging ponds, closing paths in spring]
    things: [nests, transects, colonies, saplings, sites]
    actors: [volunteers, wardens, landowners, ecologists]
    quality: [undisturbed, isolated, protected, declining]
    term: [range, understorey, corridor, fledging]
