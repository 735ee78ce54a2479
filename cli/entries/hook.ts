export { answerAlone } from '../../hooks/index.ts';
