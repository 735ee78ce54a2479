import { runService } from '../../hooks/index.ts';

void runService();
