# What generated schools are called, and what they print. Patterns are described in docs/layouts.md.
# `keys` are by field, or by its last part. One of `systems` is a school's `content`, with its paper and towns.
names: "{place} <High School|High School|Academy|College|Secondary School|School>|{given} {family} <High School|Academy>"
place: <Ash|Elm|Fair|Stone|Wood|Mill|Oak|Thorn|Red|High|Alder|Bram|Hazel|Lang|Marl|Nor|Raven|Wick><field|bridge|haven|wood|brook|ford|crest|dale|mere|ton|hurst|view>
street: <2-900> <{family}|Chapel|Orchard|Lake|College|Hill|Park> <Road|Street|Avenue|Lane|Drive>
systems:
  - locale: en_US
    paper: letter
    town: Columbus, OH 432<01-35>|Denver, CO 802<02-39>|Austin, TX 787<01-59>|Tacoma, WA 984<02-09>|Raleigh, NC 276<01-17>|Madison, WI 537<03-19>|Tampa, FL 336<02-29>|Omaha, NE 681<02-18>
    phone: (<2-9><0-8><2-9>) 555-01<##>
    titles: [Grade 9, Grade 10, Grade 11, Grade 12]
    dates: [MM/dd/y, M/d/y]
    credits: [1, 0.5]
    grades:
      - {system: letters, format: "{band}"}
      - {system: plain_letters, format: "{band}"}
      - {system: percent}
      - {system: letters, format: "{number} ({band})"}
  - locale: en_GB
    town: Leeds LS<1-19> <#??>|Bristol BS<1-16> <#??>|Norwich NR<1-7> <#??>|Exeter EX<1-4> <#??>|York YO10 <#??>|Derby DE<21-24> <#??>|Reading RG<1-2> <#??>
    phone: 01632 960<###>
    dates: [dd/MM/y, dd.MM.y]
    grades:
      - {system: british, format: "{band}"}
      - {system: honours, format: "{band}"}
      - {system: percent, format: "{number}%"}
      - {system: british, format: "{number} {band}"}
keys:
  student.name: Student|Name|Student name|Full name|Name of student
  student.listed: Student|Name|Student name|Legal name
  dates.born: Date of birth|Born|Birth date|DOB
  dates.enrolled: Enrolled|Admitted|Entry date|Date of entry
  dates.left: Left|Leaving date|Completed|Exit date
  dates.issued: Issued|Date of issue|Date|Printed
  details.id: Student ID|Student No.|ID|Roll number|Record No.
  principal.name: Principal|Head of School|Head Teacher
  secretary.name: Registrar|School Secretary|Records Officer
  session: Session|School year|Academic year
  name: Subject|Course|Course title|Subject studied
  code: Code|Course No.|Ref.
  teacher: Teacher|Instructor|Staff
  grade: Grade|Final grade|Result|Final|Mark
  resit: Resit|Retake
  semester_1: Term 1|T1|1st term
  semester_2: Term 2|T2|2nd term
  semester_3: Term 3|T3|3rd term
  credits: Credits|Units|Credit
  earned: Earned|Credits earned
  average: Average|Mean mark
  gpa: GPA|Grade point average
  overall.average: Overall average|Cumulative average
  overall.gpa: Cumulative GPA|Overall GPA
  overall.earned: Total credits|Credits earned to date
phrases:
  title: Academic Transcript|Official Transcript|Transcript of Records|Student Record|Record of Achievement|Statement of Results
  office: Office of the Registrar|Student Records|Academic Office|Examinations Office
  phone: Tel.|Phone|Telephone
  student: Student information|Student details|Personal details
  statement: <This is to certify|We certify|The school confirms> that {student.name} <attended this school and obtained the results below|has completed the following courses with the results shown>.
  closing: <Certified as a true record|Issued at the student’s request|Extracted from the school’s records> on {dates.issued}.
  note: Not valid without the signature of a school officer.|Any alteration makes this document void.|This record is confidential and is released with the student’s consent.|Please contact the school office to verify this record.
