import { runService } from '../../hooks/service/run.ts';

void runService();
