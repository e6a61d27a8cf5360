# A British monthly payslip, made by field rules alone. Employers and people are fictional, and the tax
# sums are a simple model of PAYE. A field's label is its path; the rules are described in docs/field-rules.md.
language: en
content:
  locale: en_GB
  fields:
    _town: {row: towns.csv, columns: {districts: {type: number}}}
    _district: {integer: [1, _town.districts]}
    _job:
      row: jobs.csv
      where: {sector: employer.sector}
      weight: staff
      columns: {lowest: {type: number}, highest: {type: number}}
    _year:  # monthly thresholds
      row:
        - {starts: 2024-04-01, name: 2024/25, employer_from: 758, employer_rate: 0.138, loan_from: 2274.58}
        - {starts: 2025-04-01, name: 2025/26, employer_from: 417, employer_rate: 0.15, loan_from: 2372.50}
    _allowance: {choice: {1257: 85, 1383: 4, 1131: 4, 1263: 4, 1185: 3}}
    _free_pay: {compute: (_allowance * 10 + 9) / 12}
    _hourly: {compute: employee.salary / 52 / 37.5, places: 2}
    _pension_rate: {choice: {0.05: 70, 0.04: 8, 0.06: 10, 0: 12}}
    _earlier_months: {compute: period.number - 1}
    _usual_pension: {compute: payments.basic.amount * _pension_rate, places: 2}
    _usual_taxable: {compute: payments.basic.amount - _usual_pension - _free_pay}
    _taxable: {compute: totals.gross - (deductions.pension.amount or 0) - _free_pay}

    employer:
      row: employers.csv
      fields:
        _site: [Business Park, Trading Estate, Court, Wharf, House, Way]
        _place: {faker: last_name}
        street: {pattern: "{1-48} {_place} {_site}"}
        town: {compute: _town.name}
        postcode: {pattern: "{_town.postcode_area}{_district} #[ABDEFGHJLNPQRSTUWXYZ][ABDEFGHJLNPQRSTUWXYZ]"}
        phone: {pattern: "{_town.dialling_code} 0###"}  # a range kept for fiction
        paye_reference_key: [PAYE reference, Employer PAYE ref., Tax reference]
        paye_reference: {pattern: "{100-961}/[A-H][A-B]#####"}
        company_number: {pattern: "0{2-9}######"}

    employee:
      fields:
        _person: {row: [{female: true, title: Ms}, {female: true, title: Mrs}, {female: false, title: Mr}, {female: false, title: Mr}]}
        _her_name: {faker: first_name_female, when: _person.female}
        _his_name: {faker: first_name_male, when: not _person.female}
        _family: {faker: last_name}
        _road: [Church, Mill, Station, Victoria, Orchard, Beech, Albert, Meadow, Chapel, Highfield, Park, Elm]
        _road_kind: {choice: {Road: 5, Street: 3, Lane: 2, Avenue: 2, Close: 2, Crescent: 1, Terrace: 1}}
        _home_district: {integer: [1, _town.districts]}
        name: {text: "{_person.title} {_her_name or _his_name} {_family}"}
        flat: {pattern: "Flat {1-24}", chance: 0.2}
        street: {pattern: "{1-180} {_road} {_road_kind}"}
        town: {compute: _town.name}
        postcode:
          pattern: "{_town.postcode_area}{_home_district} #[ABDEFGHJLNPQRSTUWXYZ][ABDEFGHJLNPQRSTUWXYZ]"
        number_key: [Employee no., Payroll number, Staff number, Works no.]
        number: {pattern: "0#####"}
        job_title_key: [Job title, Position, Role]
        job_title: {compute: _job.title}
        department_key: [Department, Dept., Cost centre]
        department: {compute: _job.department}
        ni_number_key: [NI number, National Insurance no., NI no.]
        ni_number: {pattern: "[JPSW][ABEHLMPRSTWX] ## ## ## [A-D]"}
        tax_code_key: [Tax code, PAYE code]
        tax_code: {text: "{_allowance}L"}
        salary_key: [Annual salary, Salary, Basic salary]
        salary: {number: [_job.lowest, _job.highest], step: 50, distribution: triangular, format: money}

    period:
      fields:
        _first_day: {compute: "add_months(_year.starts, number - 1)"}
        month: {compute: _first_day, format: MMMM y}
        number_key: [Tax month, Tax period, Period]
        number: {integer: [1, 12]}
        tax_year_key: Tax year
        tax_year: {compute: _year.name}
        pay_date_key: [Pay date, Payment date, Date paid]
        pay_date: {compute: workday(month_end(_first_day)), format: dd/MM/yyyy}

    payments:
      lines:
        basic:
          fields:
            name: [Basic pay, Monthly salary, Salary]
            units: {value: 1, places: 2}
            rate: {compute: employee.salary / 12, format: amount}
            amount: {compute: units * rate, format: amount}
        overtime:
          when: _job.overtime == 'yes'
          chance: 0.7
          fields:
            name: [Overtime x1.5, Overtime, Additional hours]
            units: {number: [1, 32], step: 0.25, distribution: lognormal, mean: 10, deviation: 6, places: 2}
            rate: {compute: _hourly * 1.5, format: amount}
            amount: {compute: units * rate, format: amount}
        weekend:
          when: _job.overtime == 'yes'
          chance: 0.4
          fields:
            name: [Weekend premium, Shift allowance, Unsocial hours]
            units: {integer: [8, 48], step: 4, places: 2}
            rate: {number: [0.75, 2.5], step: 0.25, format: amount}
            amount: {compute: units * rate, format: amount}
        bonus:
          chance: 0.25
          fields:
            name: [Bonus, Performance bonus, Referral award, Back pay]
            units: {value: 1, places: 2}
            rate: {number: [50, basic.amount / 4], step: 25, distribution: loguniform, format: amount}
            amount: {compute: units * rate, format: amount}

    deductions:
      lines:
        tax:
          fields:
            name: [Income tax, PAYE tax, Tax]
            amount: {compute: "0.2 * floor(_taxable) + 0.2 * max(0, floor(_taxable) - 3142)", format: amount}
        insurance:
          fields:
            name: [National Insurance, Employee NI, NI contribution]
            amount:
              compute: 0.08 * (min(totals.gross, 4189) - 1048) + 0.02 * max(0, totals.gross - 4189)
              format: amount
        pension:
          when: _pension_rate > 0
          fields:
            name: {text: "Pension ({_pension_rate:percent})"}
            amount: {compute: _usual_pension, format: amount}
        student_loan:
          when: totals.gross > _year.loan_from + 20
          chance: 0.3
          fields:
            name: [Student loan, Student loan plan 2]
            amount: {compute: floor(0.09 * (totals.gross - _year.loan_from)), format: amount}
        other:
          count: [0, 2]
          row:
            - {name: Union subscription, amount: 14.55}
            - {name: Payroll giving, amount: 10}
            - {name: Social club, amount: 3.5}
            - {name: Health cash plan, amount: 18.2}
            - {name: Car parking, amount: 25}
          columns: {amount: {format: amount}}
          unique: true

    totals:
      fields:
        gross_key: [Total payments, Gross pay, Total gross pay]
        gross: {compute: sum(payments.amount), format: amount}
        deductions_key: Total deductions
        deductions: {compute: sum(deductions.amount), format: amount}
        net_key: [Net pay, Take-home pay, Amount paid]
        net: {compute: gross - deductions, format: money}

    to_date:  # earlier months are taken to have paid the salary alone
      fields:
        _basic: {compute: payments.basic.amount}
        _usual_tax: {compute: "0.2 * floor(_usual_taxable) + 0.2 * max(0, floor(_usual_taxable) - 3142)"}
        _usual_insurance: {compute: "0.08 * (min(_basic, 4189) - 1048) + 0.02 * max(0, _basic - 4189)", places: 2}
        gross_key: [Gross pay, Total gross]
        gross: {compute: _earlier_months * _basic + totals.gross, format: amount}
        tax_key: [Tax paid, Income tax]
        tax: {compute: _earlier_months * _usual_tax + deductions.tax.amount, format: amount}
        insurance_key: [Employee NI, NI paid]
        insurance: {compute: _earlier_months * _usual_insurance + deductions.insurance.amount, format: amount}
        pension_key: [Employee pension, Pension paid]
        pension: {compute: period.number * _usual_pension, format: amount}

    contributions:
      fields:
        insurance_key: [Employer NI, Employer's NI]
        insurance: {compute: _year.employer_rate * (totals.gross - _year.employer_from), format: amount}
        pension_key: [Employer pension, Company pension]
        pension: {compute: 0.03 * payments.basic.amount if deductions.pension else 0, format: amount}

    payment:
      fields:
        method_key: [Payment method, Paid by]
        method: {choice: {BACS: 4, Bank transfer: 2, BACS credit: 1}}
        sort_code_key: Sort code
        sort_code: {pattern: "{10-77}-##-##"}
        account_key: [Account, Account no.]
        account: {pattern: "****####"}
        notice:
          chance: 0.6
          choice:
            - Please check your details and tell the payroll office of any change.
            - Keep this payslip. You may need it for a tax return or a mortgage application.
            - Holiday requests for the coming quarter are due with your manager by the 15th.
            - Timesheets that reach payroll after the 20th are paid in the following month.

links:
  - [employer.paye_reference_key, employer.paye_reference]
  - [employee.number_key, employee.number]
  - [employee.job_title_key, employee.job_title]
  - [employee.department_key, employee.department]
  - [employee.ni_number_key, employee.ni_number]
  - [employee.tax_code_key, employee.tax_code]
  - [employee.salary_key, employee.salary]
  - [period.number_key, period.number]
  - [period.tax_year_key, period.tax_year]
  - [period.pay_date_key, period.pay_date]
  - [totals.gross_key, totals.gross]
  - [totals.deductions_key, totals.deductions]
  - [totals.net_key, totals.net]
  - [to_date.gross_key, to_date.gross]
  - [to_date.tax_key, to_date.tax]
  - [to_date.insurance_key, to_date.insurance]
  - [to_date.pension_key, to_date.pension]
  - [contributions.insurance_key, contributions.insurance]
  - [contributions.pension_key, contributions.pension]
  - [payment.method_key, payment.method]
  - [payment.sort_code_key, payment.sort_code]
  - [payment.account_key, payment.account]
  - [payments.*.name, payments.*.units]
  - [payments.*.name, payments.*.rate]
  - [payments.*.name, payments.*.amount]
  - [deductions.*.name, deductions.*.amount]
