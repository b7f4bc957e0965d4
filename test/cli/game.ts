import { repo } from '../support/repo.ts';

/** A hero who wins about half of the time, until the Ghoul hits harder. */
export const game = (files = {}) =>
  repo({
    'data/enemies.csv': 'name,damage\nRat,2\nGhoul,12\n',
    'sim.mjs': `export function play({ params, data }) {
      const { damage } = data['data/enemies.csv'].find(({ name }) => name === 'Ghoul');
      if (params.log) console.log(params.log);
      return { won: Math.random() * 24 > damage };
    }`,
    'targets/gate.yml': {
      version: 1,
      tables: ['data/*.csv'],
      harness: { module: 'sim.mjs' },
      playtests: { casual: { bands: { won: { min: '35%', max: '65%' } } } },
    },
    ...files,
  });
