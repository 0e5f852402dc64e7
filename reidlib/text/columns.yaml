role.identifier: {en: Direct identifier, ja: 直接識別子}
role.quasi: {en: Quasi-identifier, ja: 準識別子}
role.behavior: {en: Behaviour, ja: 行動・履歴}
role.sensitive: {en: Sensitive, ja: 機微情報}
role.ignored: {en: Ignored, ja: 指定なし}

kind.number: {en: Number, ja: 数値}
kind.date: {en: Date, ja: 日付}
kind.category: {en: Category, ja: カテゴリ}
kind.text: {en: Text, ja: 文字列}
kind.set: {en: Set of items, ja: 項目の集合}
kind.generalized: {en: Generalized, ja: 一般化した値}

problem.identifiers_published:
  en: >-
    The release still holds original values of the direct {columns:?identifier|identifiers} {columns}. Anyone can read
    off who those people are, with no attack at all. Remove {columns:?this column|these columns} before publishing.
  ja: 加工データに、直接識別子 ({columns}) の元の値が残っています。攻撃するまでもなく誰の行かが分かります。公開する前に削除してください。
problem.identifiers_replaced:
  level: note
  en: >-
    The direct {columns:?identifier|identifiers} {columns} {columns:?is|are} published with other values. Whoever has the
    list or the rule that made them can undo that; the attacks here have neither.
  ja: 直接識別子 ({columns}) は別の値に置き換えて公開されています。置き換えの対応表や規則を持つ人は元に戻せますが、ここでの攻撃はそれを使いません。
problem.columns_undeclared:
  en: >-
    Published unchanged and declared as nothing: {columns}. Such columns are what usually gives people
    away, and attacker M does not use them. Give {columns:?it|them} a role, or go by attacker S.
  ja: "次の列は加工されずに公開されますが、役割が指定されていません: {columns}。特定の手がかりになるのは、多くの場合こうした列です。役割がないと攻撃者 M は使わないため、役割を指定するか、攻撃者 S の結果を見てください。"
problem.columns_unpaired:
  en: >-
    Published, but paired with no column of the original: {columns}. No attack uses
    {columns:?it|them}, so the real risk may be higher. Pair {columns:?it|each} with the column that it was made from.
  ja: "加工データの次の列は、元データのどの列とも対応していません: {columns}。攻撃に使われないため、実際のリスクはもっと高い可能性があります。もとになった列と対応づけてください。"
problem.columns_renamed:
  level: note
  en: "Columns with different names are compared as one: {pairs}."
  ja: "名前の異なる次の列を、同じ列として比べます: {pairs}。"
columns.renamed: {en: "{raw_column} → {anon_column}", ja: "{raw_column} → {anon_column}"}
problem.cells_unreadable:
  en: >-
    “{column}” is declared as "{kind}", but {n_cells} of its {n_rows} cells in {file} cannot be read that way (for example
    {examples}), which can lower the rate. If they are bands or groups, declare it as "Generalized"; otherwise correct the
    kind or the cells.
  ja: "「{column}」の種類は「{kind}」ですが、{file} の {n_rows} 件のうち {n_cells} 件はそのように読めません (例: {examples})。このままでは割合が低く出ることがあります。範囲やグループを表す値なら「一般化した値」を選び、そうでなければ種類か値を直してください。"
problem.set_without_separator:
  en: >-
    “{column}” is declared as a set, but no cell of the original contains the separator "{separator}", so each cell counts
    as one item. Choose the separator that the cells use.
  ja: 「{column}」の種類は「項目の集合」ですが、区切り文字「{separator}」を含む値が元データにないため、どの値も 1 項目として扱われます。実際に使われている区切り文字を選んでください。

columns.title: {en: "What is in each column?", ja: 列の役割と種類}
columns.lead:
  en: Everything here is suggested from the names and the values. Correct what is wrong, or just go on.
  ja: 列名と値から推定した設定です。違うところだけ直すか、そのまま次へ進んでください。
columns.about.identifier:
  en: "Names a person by itself: a name, an e-mail address, a member number."
  ja: 氏名、メールアドレス、会員番号など、それだけで誰かが分かる情報です。
columns.about.quasi:
  en: "Others may know it, and a few together single someone out: age, sex, town."
  ja: 年齢、性別、市区町村など、他人も知りうる情報で、組み合わせると個人を絞り込めます。
columns.about.behavior:
  en: "What a person did, which a shop or an app may also have seen: visits, purchases."
  ja: 来店や購入など、店やアプリの側にも記録が残りうる行動です。
columns.about.sensitive:
  en: "What an attacker wants to learn: a diagnosis, an income."
  ja: 病名や年収など、攻撃者が知りたがる情報です。
columns.about.ignored:
  en: None of these. If it is published, the strongest attacker still uses it.
  ja: どれにも当たらない列です。公開するなら、最も強い攻撃者はこの列も使います。
columns.heading.raw: {en: In the original (RAW), ja: 元データ (RAW) の列}
columns.heading.published_as: {en: Published as, ja: 加工データでの列}
columns.heading.anon: {en: In the release (ANON), ja: 加工データ (ANON) の値}
columns.heading.role: {en: Role, ja: 役割}
columns.heading.kind: {en: Kind, ja: 種類}
columns.kind.help:
  en: >-
    How two cells are compared. Numbers and dates: by how far apart they are. Categories: equal or not. Text: by
    spelling. Sets: by the items that they share. Generalized: by whether the published band or group holds the original
    value.
  ja: 値の比べ方です。数値と日付は差の大きさ、カテゴリは一致するかどうか、文字列はつづりの近さ、項目の集合は共通する項目で比べます。一般化した値は、公開された範囲やグループに元の値が含まれるかどうかで比べます。
columns.label.published_as: {en: "{column} is published as", ja: "「{column}」の加工データでの列"}
columns.label.role: {en: "Role of {column}", ja: "「{column}」の役割"}
columns.label.kind: {en: "Kind of {column}", ja: "「{column}」の種類"}
columns.label.split: {en: "Separator of the items of {column}", ja: "「{column}」の項目の区切り文字"}
columns.split_by: {en: "Separator: {separator}", ja: "区切り: {separator}"}
columns.not_published: {en: (not published), ja: (公開しない)}
columns.empty: {en: (empty), ja: (空欄)}
columns.link_columns:
  en: >-
    The attacker never sees what links the rows ({columns}). The results hold for a
    release that is published without {columns:?it|them}.
  ja: 行の対応に使う列 ({columns}) は攻撃者に見せません。結果は、この列を除いて公開した場合のものです。
columns.search: {en: Find columns by name, ja: 列名で探す}
columns.none_found: {en: No column has that in its name., ja: その文字を含む列はありません。}
columns.page: {en: Show, ja: 表示する範囲}
columns.range: {en: "{first}–{last} of {n}", ja: "{n} 列中 {first}〜{last}"}
columns.role_for_all: {en: "Give {n:?this|these} {n} {n:?column|columns} one role", ja: "この {n} 列の役割をまとめて変える"}
columns.choose_role: {en: Choose a role, ja: 役割を選択}
