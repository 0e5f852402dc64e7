problem.unicity_too_many_known:
  en: p cannot be {p}, as there {n:?is|are} only {n} {n:?attribute|attributes}. Use 1 to {n}.
  ja: 属性は {n} 個なので、p に {p} は指定できません。1 から {n} の範囲で指定してください。
problem.unicity_tolerance:
  en: tolerance must be a finite number of 0 or more, not {given}.
  ja: tolerance には {given} ではなく 0 以上の有限の数を指定してください。
problem.unicity_place_resolution:
  en: The resolution of places is how many are merged into one, so it must be at least 1, not {given}.
  ja: 場所の粒度は 1 つにまとめる場所の数です。{given} ではなく 1 以上を指定してください。
problem.unicity_time_not_numeric:
  en: Times must be numbers or date-times. Convert text first, for example with pandas.to_datetime.
  ja: 時刻は数値か日時で指定してください。文字列は pandas.to_datetime などで先に変換してください。
problem.unicity_no_rows:
  en: "{table} has no rows to measure. Use a table with at least one complete row."
  ja: "{table} に測定できる行がありません。値のそろった行がある表を指定してください。"
problem.unicity_missing_values:
  en: "These columns have missing values: {columns}. Drop or fill in those rows first."
  ja: "次の列に欠損値があります: {columns}。先にその行を除くか、値を補ってください。"
