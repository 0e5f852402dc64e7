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
problem.unicity_attribute_count:
  en: Uniqueness is measured on 1 to {most} attributes, and {n} were chosen. Choose the ones that an outsider could know.
  ja: 一意性は 1〜{most} 個の属性で測りますが、{n} 個が選ばれています。第三者が知りうる属性を選んでください。
problem.unicity_attributes_cut:
  en: Only the first {most} of the {n} suggested attributes were taken, so more people may be unique. Name the attributes yourself to choose others.
  ja: 候補の属性 {n} 個のうち先頭の {most} 個だけを使っています。一意な人は実際にはもっと多い可能性があります。ほかの属性を使うには、属性を指定してください。
problem.unicity_no_point_columns:
  en: Choose a column for the place or item, a column for the time, or both.
  ja: 場所・商品の列と時刻の列の、少なくとも一方を選んでください。
problem.unicity_person_as_point:
  en: "{column} tells people apart, so it cannot also be the place or the time. Choose another column."
  ja: 「{column}」は人を区別する列なので、場所や時刻には使えません。別の列を選んでください。
problem.unicity_needs_person:
  en: --place and --time are for a table with many rows per person. Name the person column of {table} with --person.
  ja: --place と --time は、1 人に複数の行がある表に使います。{table} で人を区別する列を --person で指定してください。
problem.unicity_rows_incomplete:
  en: "{n} {n:?row lacks|rows lack} a value in {columns}, and {n:?was|were} left out."
  ja: "{columns} に値のない {n} 行を除いて測りました。"

unicity.lead:
  en: How little does it take to single someone out? This page looks only at the original (RAW), before anything is done to it.
  ja: どれだけの情報があれば 1 人に絞り込めるでしょうか。このページでは、加工する前の元データ (RAW) だけを調べます。
unicity.person: {en: Column that tells people apart, ja: 人を区別する列}
unicity.choose_columns: {en: Choose columns, ja: 列を選んでください}
unicity.figures: {en: See the figures, ja: 数値を見る}
unicity.most_telling: {en: Columns of the most telling choice, ja: 最も絞り込める列の組み合わせ}
unicity.caveat:
  en: Unique here means unique within this table. A release can expose people who are not, and the Results page measures that.
  ja: ここでの「一意」は、この表の中でほかに同じ人がいないという意味です。一意でない人が加工データから特定されることもあり、それは「結果」ページで測ります。
unicity.attributes: {en: By known attributes, ja: 知られている属性の数で見る}
unicity.attributes.help:
  en: A person is unique when nobody else in the table has the same values in the known columns. An empty cell counts as a value.
  ja: 知られている列の値がすべて同じ人が表の中にほかにいないとき、その人は一意です。空のセルも 1 つの値として数えます。
unicity.attributes.known: {en: Attributes that someone could know, ja: 知られうる属性}
unicity.attributes.none:
  en: Choose the columns that describe a person, such as age or postcode, to see how many people they single out.
  ja: 年齢や郵便番号など、人の属性を表す列を選ぶと、それだけで 1 人に絞り込まれる人数がわかります。
unicity.attributes.caption:
  en: Every choice of columns was tried.
  ja: 列の組み合わせはすべて調べました。
unicity.attributes.sampled:
  en: Where there are over 100 choices of columns, 100 were drawn at random, so a still more telling one may exist.
  ja: 列の組み合わせが 100 通りを超える場合は無作為に 100 回選んで調べたため、さらに絞り込める組み合わせがある可能性があります。
unicity.points: {en: By known events, ja: 知られている行動の数で見る}
unicity.points.help:
  en: An event is one row, such as being at a station at eight, or buying an item on a certain day. Someone may know a few from a receipt, a photo or a post.
  ja: 行動とは「8 時にある駅にいた」「ある日にある商品を買った」といった 1 行分の記録です。レシート、写真、SNS の投稿などから、いくつか知られることがあります。
unicity.points.place: {en: Place or item, ja: 場所・商品の列}
unicity.points.time: {en: Time, ja: 時刻の列}
unicity.points.no_time: {en: (the time is not known), ja: （時刻は使わない）}
unicity.points.k: {en: Events known, ja: 知られている行動の数}
unicity.points.time_grain: {en: Grain of time, ja: 時刻の粒度}
unicity.points.place_grain: {en: Grain of place or item, ja: 場所・商品の粒度}
unicity.points.curve: {en: The more events are known, ja: 知られる行動が増えると}
unicity.points.grid:
  en: "At coarser grains, with {k} {k:?event|events} known"
  ja: "粒度を粗くすると（行動 {k} 件）"
unicity.points.caption:
  en: >-
    The known events are drawn at random from each person's own, up to 20 times, for up to 2,000 people; someone who picks a rare event needs fewer.
  ja: 知られている行動は、最大 2,000 人について本人の記録から無作為に最大 20 回選んでいます。珍しい行動を知っていれば、より少ない件数で絞り込めます。
unicity.points.merged:
  en: Merging joins values that are next to each other in sorted order. They are true neighbours only if the codes are numbered that way.
  ja: 「まとめる」は並べ替えて隣り合う値をまとめるもので、実際に近いかどうかはコードの付け方によります。
unicity.axis.attributes: {en: Attributes known, ja: 知られている属性の数}
unicity.axis.points: {en: Events known, ja: 知られている行動の数}
unicity.axis.share: {en: Singled out, ja: 1 人に絞り込める割合}
unicity.series.highest: {en: Most telling choice, ja: 最も絞り込める場合}
unicity.series.mean: {en: Average, ja: 平均}
unicity.series.lowest: {en: Least telling choice, ja: 最も絞り込めない場合}
unicity.series.recorded: {en: As recorded, ja: 元の粒度}
unicity.series.chosen: {en: Chosen grain, ja: 選んだ粒度}
unicity.grain.recorded: {en: as recorded, ja: そのまま}
unicity.grain.unknown: {en: not known, ja: 使わない}
unicity.grain.hour: {en: hour, ja: 1 時間}
unicity.grain.day: {en: day, ja: 1 日}
unicity.grain.week: {en: week, ja: 1 週間}
unicity.grain.month: {en: month, ja: 1 か月}
unicity.grain.steps: {en: "steps of {n}", ja: "{n} 刻み"}
unicity.grain.decimals: {en: "{n} {n:?decimal|decimals}", ja: "小数 {n} 桁"}
unicity.grain.merged: {en: "{n} merged", ja: "{n} 個まとめる"}
unicity.reading.all:
  en: "{n} of {n_people} people ({rate:%}) {n:?is|are} unique to someone who knows {columns}."
  ja: "{columns} を知られると、{n_people} 人のうち {n} 人（{rate:%}）が 1 人に絞り込まれます。"
unicity.reading.nobody:
  en: "None of the {n_people} people is unique on {columns}: each shares those values with someone else."
  ja: "{columns} だけで 1 人に絞り込まれる人は、{n_people} 人の中にいません。全員に同じ値の人がいます。"
unicity.reading.few:
  en: "Knowing only {columns} already singles out {n} ({rate:%})."
  ja: "{columns} だけでも、{n} 人（{rate:%}）が絞り込まれます。"
unicity.reading.points:
  en: "Knowing {k} {k:?event|events} of a person singles them out among {n_people} people {rate:%} of the time (measured on {n} who have that many)."
  ja: "ある人の行動を {k} 件知ると、{rate:%} の確率で {n_people} 人の中からその 1 人に絞り込めます（{k} 件以上の行動がある {n} 人で測定）。"
unicity.reading.guess:
  en: Guessing among the people who fit is right {rate:%} of the time; guessing with no knowledge, {chance:%}.
  ja: 当てはまる人の中から 1 人選べば {rate:%} の確率で当たります。何も知らずに選ぶと {chance:%} です。
unicity.reading.too_short:
  en: Nobody has {k} different events at this grain, so this cannot be measured. Choose fewer events or a finer grain.
  ja: この粒度では異なる行動が {k} 件ある人がいないため、測定できません。行動の数を減らすか、粒度を細かくしてください。

cli.about.unicity:
  en: Measure how many people of an original table (RAW) a few known attributes or events single out.
  ja: 元データ (RAW) で、いくつかの属性や行動から 1 人に絞り込まれる人の割合を測ります。
unicity.cli.raw: {en: the original table, ja: 元データのファイル}
unicity.cli.qi: {en: the attributes that someone could know; suggested when left out, ja: 知られうる属性。省くと自動で選びます}
unicity.cli.person: {en: "the column that tells people apart, where a person has many rows", ja: 1 人に複数の行がある場合に、人を区別する列}
unicity.cli.one_row_each: {en: take each row as a different person, ja: 1 行を 1 人として扱います}
unicity.cli.place: {en: "the columns of the place or item; '' for none", ja: "場所・商品の列。使わない場合は ''"}
unicity.cli.time: {en: "the column of the time; '' for none", ja: "時刻の列。使わない場合は ''"}
unicity.cli.json: {en: print one JSON object and nothing else, ja: JSON オブジェクトだけを出力します}
unicity.cli.log:
  en: People are told apart by {person}. An event is a row's {columns}.
  ja: 人は「{person}」で区別し、各行の {columns} を 1 件の行動としています。
unicity.cli.grid: {en: "Singled out, by the number of events known:", ja: "知られている行動の数ごとの、1 人に絞り込める割合:"}
unicity.cli.grain: {en: "time: {time}; place or item: {place}", ja: "時刻: {time}、場所・商品: {place}"}
unicity.cli.step:
  en: "{k} known: {mean:%} on average, up to {highest:%} with {columns}"
  ja: "属性 {k} 個: 平均 {mean:%}、最大 {highest:%}（{columns}）"
