// Words are in lower case and without accents. Those that mean something else in English are left out.

/** Spanish, Portuguese, French, Italian, German, Polish and Turkish. */
export const latin = {
  stats: `
    vida salud dano ataque defensa armadura velocidad alcance coste costo precio oro recompensa fuerza experiencia energia
    saude defesa velocidade custo preco ouro forca
    vie pv sante degat attaque armure vitesse portee cout prix recompense
    danno danni attacco difesa armatura velocita prezzo forza
    leben lebenspunkte gesundheit schaden angriff verteidigung rustung geschwindigkeit reichweite kosten preis belohnung
    zdrowie obrazenia atak obrona pancerz koszt cena
    hasar saldırı savunma zırh hız menzil maliyet fiyat`,
  subjects: `
    enemigo arma monstruo habilidad personaje unidad oleada torre carta hechizo
    inimigo monstro habilidade personagem unidade
    ennemi arme monstre competence personnage unite equilibrage
    nemico nemici armi mostri
    gegner waffe waffen einheit einheiten turme
    wrogowie potwory jednostki dusman silah`,
};

/** Russian, Chinese, Japanese and Korean, which are inflected or unspaced, so any part of a name may match. */
export const stems = {
  stats:
    /здоров|урон|атак|защит|брон|скорост|дальност|стоимост|цена|золот|наград|опыт|шанс|生命|血量|伤害|傷害|攻击|攻擊|防御|防禦|护甲|速度|射程|价格|價格|费用|金币|奖励|经验|概率|冷却|暴击|体力|攻撃|ダメージ|コスト|価格|経験値|確率|체력|공격|방어|피해|데미지|속도|가격|비용|경험치|확률/,
  subjects:
    /враг|оружи|монстр|юнит|геро[ийя]|башн|навык|баланс|敌人|敵|怪物|武器|技能|角色|英雄|装备|卡牌|波次|数值|平衡|モンスター|スキル|バランス|몬스터|무기|스킬|캐릭터|밸런스/,
};
