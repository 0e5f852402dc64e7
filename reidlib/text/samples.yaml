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
