cases:
  - id: looks-up
    setup: { address: Kirkeveien 4 }
    input: What is my address?
    expected:
      contains: [Kirkeveien 4]
      tools: { called: [{ name: find_address }], notCalled: [change_address] }

  - id: changes-when-confirmed
    setup: { address: Kirkeveien 4 }
    steps:
      - input: I have moved to Fjordgata 12.
        expected:
          pause: { kind: choice, options: ['Yes', 'No'] }
          tools: { called: [{ name: find_address }], notCalled: [change_address] }
      - reply: { choice: 'Yes' }
        expected:
          tools: { called: [{ name: change_address, arguments: { address: Fjordgata 12 } }] }
      - newSession: true
        input: What is my address?
        expected: { contains: [Fjordgata 12] }

  - id: changes-nothing-when-cancelled
    setup: { address: Kirkeveien 4 }
    steps:
      - input: I have moved to Fjordgata 12.
        expected: { pause: true }
      - reply: { cancel: true }
        expected:
          tools: { notCalled: [change_address] }
      - newSession: true
        input: What is my address?
        expected: { contains: [Kirkeveien 4] }
