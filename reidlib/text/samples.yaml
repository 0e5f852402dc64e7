sample.customers.title:
  en: "Store members (Japanese)"
  ja: "小売店の会員"
sample.customers.about:
  en: "Invented members of a chain store. Names were removed, ages put into decades, cities replaced by prefectures, and yearly spending rounded."
  ja: "架空の小売チェーンの会員データです。氏名を削除し、年齢は年代に、住所は都道府県にまとめ、年間購入額は丸めてあります。"
sample.customers.lesson:
  en: "Removing names and coarsening ages is not enough. Yearly spending is rounded, yet still precise enough to give most people away."
  ja: "氏名を消して年齢を粗くするだけでは足りません。年間購入額は丸めてもなお細かく、それを知る攻撃者には大半の人が特定されます。"
sample.patients.title:
  en: "Hospital patients"
  ja: "入院患者（英語）"
sample.patients.about:
  en: "Invented hospital admissions, each with a diagnosis. The release was made k-anonymous on sex, age, ZIP code and marital status."
  ja: "診断名を含む架空の入院記録です。性別・年齢・郵便番号・婚姻状況について k-匿名化してあります。"
sample.patients.lesson:
  en: "k-anonymity protects only the columns that were declared. The admission date was published unchanged and declared as nothing, and it undoes the rest."
  ja: "k-匿名性が守るのは、準識別子に指定した列だけです。指定なしのまま加工せずに公開した入院日が、ほかの加工を台無しにします。"
sample.purchases.title:
  en: "Purchase log (Japanese)"
  ja: "スーパーの購買履歴"
sample.purchases.about:
  en: "Half a year of an invented supermarket's receipts. The release has pseudonyms, a third of the lines, months for times, product groups and price bands."
  ja: "架空のスーパーの半年分のレシートです。会員番号を仮 ID に替え、3 分の 1 の行だけを残し、日時は月に、商品は分類に、金額は区間にまとめてあります。"
sample.purchases.lesson:
  en: "A pseudonym keeps a person's rows together. Each row is coarse and common, but a handful of them together fit one person only."
  ja: "仮 ID は同じ人の行をひとまとめにします。1 行ずつは粗くありふれていても、数行を組み合わせると 1 人にしか当てはまりません。"
sample.traces.title:
  en: "Location traces"
  ja: "位置情報の履歴（英語）"
sample.traces.about:
  en: "Two weeks of positions from an invented phone app. The release has pseudonyms, a quarter of the rows, dates for times, and a grid of about 1 km."
  ja: "架空のアプリが記録した 2 週間分の位置情報です。利用者 ID を仮 ID に替え、4 分の 1 の行だけを残し、時刻は日付に、位置は約 1 km 四方にまとめてあります。"
sample.traces.lesson:
  en: "Blurring time and place buys little: a few more known points make up for it. The Uniqueness page shows how few are needed at each grain."
  ja: "時刻や位置を粗くしても効果はわずかで、知られる地点が少し増えれば絞り込まれます。粒度ごとに何地点で足りるかは「一意性」ページで確認できます。"
