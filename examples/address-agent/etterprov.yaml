remoteServices:
  address-agent:
    revision: '1'
    models: []
    environments:
      default: { url: 'http://127.0.0.1:4720', apiKeyEnv: AGENT_KEY }
services:
  address-agent: { kind: remote, service: address-agent }
