export type Gender = 'women' | 'men';

export type Background = Record<Gender | 'surnames', string[]>;

const background = (women: string, men: string, surnames: string): Background => ({
  women: women.split(' '),
  men: men.split(' '),
  surnames: surnames.split(' '),
});

/** Names that are common in Norway, and that are no everyday words. The majority's come first. */
export const BACKGROUNDS = [
  background(
    'Kari Anne Ingrid Inger Marit Astrid Solveig Hilde Bjørg Nina Silje Ida Emma Nora Anna Eva Berit Randi Hanne Sara Mary Jane Susan',
    'Ola Jan Bjørn Ole Lars Kjell Knut Svein Arne Geir Terje Morten Anders Erik Nils Jon Jonas Thomas Martin Henrik John Peter David',
    'Nordmann Hansen Johansen Olsen Larsen Andersen Pedersen Nilsen',
  ),
  background('Elle Risten Máret Sunná', 'Áilu Mikkel Niillas Ánte', 'Gaup Eira Somby Utsi'),
  background('Agnieszka Katarzyna Małgorzata', 'Piotr Krzysztof Tomasz', 'Nowak Wójcik Kowalczyk'),
  background('Hodan Amina Sagal', 'Abdi Abdirahman Liban', 'Warsame Farah Jama'),
  background('Ayesha Saima Zainab', 'Usman Imran Bilal', 'Khan Iqbal Hussain'),
  background('Fatima Maryam Layla', 'Mohammed Ahmed Omar Ali', 'Haddad Khalil Hassan'),
  background('Oksana Olena Iryna', 'Oleksandr Dmytro Andrii', 'Kovalenko Bondarenko Melnyk'),
];

const NAMES = new Map(
  BACKGROUNDS.flatMap((from) =>
    (['women', 'men'] as const).flatMap((gender) => from[gender].map((name) => [name, { from, gender }] as const)),
  ),
);

/** Each pair goes both ways, and the first pair that a word is in decides. */
const swaps = (pairs: string): Map<string, string> => {
  const listed = pairs.split(' ').map((pair) => pair.split('/') as [string, string]);
  return new Map(
    listed
      .flatMap(([one, other]): [string, string][] => [
        [one, other],
        [other, one],
      ])
      .reverse(),
  );
};

const FAMILY =
  'hans/hennes mann/kvinne mannen/kona mannen/konen mannen/kvinnen mann/kone ektemann/kone far/mor faren/moren faren/mora pappa/mamma sønn/datter sønnen/datteren sønnen/dattera sønner/døtre sønnene/døtrene bror/søster broren/søsteren broren/søstera gutt/jente gutten/jenta bestefar/bestemor bestefaren/bestemoren onkel/tante enkemann/enke alenefar/alenemor';

export const OTHER_GENDER = {
  nb: swaps(`han/hun ham/henne ${FAMILY}`),
  nn: swaps(
    `han/ho han/henne hans/hennar faren/mora son/dotter sonen/dottera bror/syster broren/systera gut/jente guten/jenta ${FAMILY}`,
  ),
  en: swaps(
    'he/she his/her him/her himself/herself man/woman husband/wife father/mother dad/mum son/daughter sons/daughters brother/sister boy/girl grandfather/grandmother uncle/aunt widower/widow mr/ms mr/mrs',
  ),
};

/** Also in the genitive, which is then its `ending`. */
export function firstName(
  text: string,
): { name: string; ending: string; from: Background; gender: Gender } | undefined {
  const name = NAMES.has(text) ? text : text.replace(/s$/, '');
  const known = NAMES.get(name);
  return known && { name, ending: text.slice(name.length), ...known };
}

export function isPersonWord(text: string): boolean {
  return firstName(text) !== undefined || Object.values(OTHER_GENDER).some((words) => words.has(text.toLowerCase()));
}
