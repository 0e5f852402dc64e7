"""The members of a Japanese chain store. The release hides who they are, but not what they spent."""

from __future__ import annotations

import numpy as np
import pandas as pd

from reidlib.data.cells import Cells
from reidlib.data.hierarchy import Hierarchy, band_hierarchy
from reidlib.data.samples.sample import Random, Sample, draw, shuffled

_N = 2000
# Region, prefecture, and each city's share of the members.
_PLACES = {
    "関東": {
        "東京都": {"世田谷区": 90, "練馬区": 62, "大田区": 58, "江東区": 44, "八王子市": 36, "町田市": 22},
        "神奈川県": {"横浜市": 120, "川崎市": 55, "相模原市": 20, "藤沢市": 13, "鎌倉市": 4},
        "埼玉県": {"さいたま市": 48, "川口市": 21, "川越市": 11, "秩父市": 2},
        "千葉県": {"千葉市": 32, "船橋市": 22, "柏市": 12, "館山市": 1},
    },
    "近畿": {
        "大阪府": {"大阪市": 78, "堺市": 20, "豊中市": 11, "枚方市": 8},
        "兵庫県": {"神戸市": 34, "西宮市": 12, "姫路市": 8},
        "京都府": {"京都市": 28, "宇治市": 4},
    },
    "中部": {"愛知県": {"名古屋市": 48, "豊田市": 9, "岡崎市": 6}, "静岡県": {"静岡市": 10, "浜松市": 9}},
    "九州": {"福岡県": {"福岡市": 26, "北九州市": 10, "久留米市": 3}, "熊本県": {"熊本市": 8, "八代市": 1}},
    "東北": {"宮城県": {"仙台市": 14, "石巻市": 2}, "岩手県": {"盛岡市": 4, "花巻市": 1}},
}
_JOBS = {
    "会社員": "被雇用者",
    "公務員": "被雇用者",
    "パート・アルバイト": "被雇用者",
    "自営業": "自営・役員",
    "会社役員": "自営・役員",
    "学生": "非就業",
    "家事専業": "非就業",
    "無職": "非就業",
}
_FAMILY_NAMES = (
    "佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 松本 井上 木村 林 清水 山崎 "
    "森 池田 橋本 石川 前田 藤田"
)
_GIVEN_NAMES = {
    "女性": "陽子 恵子 裕子 直美 由美 真由美 愛 美穂 彩 舞 美咲 葵 結衣 和子 幸子 智子",
    "男性": "誠 浩 隆 学 健一 大輔 直樹 達也 翔太 拓也 健太 蓮 茂 博 修 亮",
}


def customers() -> Sample:
    rng = Random(1)
    raw = _members(rng)
    places = [(city, pref, region, "全国") for region, ps in _PLACES.items() for pref in ps for city in ps[pref]]
    hierarchies = {
        "年齢": band_hierarchy(Cells.of(raw["年齢"]), (10, 20), "japanese", top=80),
        "住所": Hierarchy.from_rows(places),
        "職業": Hierarchy.from_rows((job, group, "*") for job, group in _JOBS.items()),
    }
    anon = raw.drop(columns="氏名")
    for column, hierarchy in hierarchies.items():
        cells = Cells.of(raw[column])
        anon[column] = hierarchy.at_level(cells, 1)[cells.codes]
    anon["年間購入額"] = (raw["年間購入額"] + 500) // 1000 * 1000
    return Sample(raw, shuffled(rng, anon), hierarchies=hierarchies)


def _members(rng: Random) -> pd.DataFrame:
    sex = draw(rng, {"女性": 61, "男性": 39}, _N)
    age = np.minimum(18 + 76 * rng.beta(2.1, 3.4, _N), 92).astype(int)
    job = _jobs(rng, age, sex == "女性")
    cities = {city: share for ps in _PLACES.values() for shares in ps.values() for city, share in shares.items()}
    means = np.select([job == "会社役員", job == "学生", np.isin(job, ["会社員", "公務員"])], [0.9, -0.7, 0.25], 0.0)
    means = means - ((age - 50) / 40) ** 2 + rng.normal(0, 0.45, _N)
    spent = np.exp(9.7 + 0.7 * means + rng.normal(0, 0.75, _N)).astype(int)
    incomes = np.array(["300万円未満", "300万〜599万円", "600万〜999万円", "1000万円以上"])
    family = draw(rng, {name: 1 / (rank + 6) for rank, name in enumerate(_FAMILY_NAMES.split())}, _N)
    return pd.DataFrame(
        {
            "整理番号": [f"C{number:05}" for number in np.sort(rng.choice(90_000, _N, replace=False)) + 10_000],
            "氏名": [f"{name} {rng.choice(_GIVEN_NAMES[s].split())}" for name, s in zip(family, sex, strict=True)],
            "性別": sex,
            "年齢": age,
            "住所": draw(rng, cities, _N),
            "職業": job,
            "年間購入額": spent,
            "メール配信": draw(rng, {"希望する": 95 - age, "希望しない": 30}, _N),
            "世帯年収": incomes[np.digitize(means + rng.normal(0, 0.3, _N), [-0.55, 0.2, 0.8])],
        }
    )


def _jobs(rng: Random, age: np.ndarray, is_woman: np.ndarray) -> np.ndarray:
    working = np.select([age < 23, age < 61, age < 70], [0.3, 1.0, 0.35], 0.04)
    weights = {
        "会社員": working * np.where(is_woman, 40, 68),
        "公務員": working * 6 * (age < 66),
        "パート・アルバイト": np.sqrt(working) * np.where(is_woman, 25, 6),
        "自営業": 7.0 * (age > 25),
        "会社役員": 2.5 * (age > 37),
        "学生": np.select([age < 23, age < 27], [90, 6], 0),
        "家事専業": np.where(is_woman, 20, 0.5) * (age > 26),
        "無職": np.where(age > 64, 45, 2),
    }
    return draw(rng, weights, len(age))
