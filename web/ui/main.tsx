import { render, type VNode } from 'preact';
import { useRoute } from './route.js';
import { RunScreen } from './run/run-screen.js';
import { RunsScreen } from './runs-screen.js';
import { restoreTheme } from './theme.js';
import './styles/index.css';

function App(): VNode {
  const route = useRoute();
  return route.run ? <RunScreen key={route.run} id={route.run} route={route} /> : <RunsScreen />;
}

restoreTheme();
render(<App />, document.getElementById('app') ?? document.body);
