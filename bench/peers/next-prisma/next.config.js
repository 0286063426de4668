export default { typescript: { ignoreBuildErrors: true }, agentRules: false };
