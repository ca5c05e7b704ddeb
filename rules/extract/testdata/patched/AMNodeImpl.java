package org.apache.tez.amlog;

import org.apache.hadoop.yarn.state.*;

/** Stands for a vendor's build: it has the name of a built-in machine, and arcs of its own. */
public class AMNodeImpl {
  enum AMNodeState { ACTIVE, UNHEALTHY, RETIRED }
  enum AMNodeEventType { N_TURNED_UNHEALTHY, N_RETIRE }

  static final StateMachineFactory<AMNodeImpl, AMNodeState, AMNodeEventType, Object> FACTORY =
      new StateMachineFactory<AMNodeImpl, AMNodeState, AMNodeEventType, Object>(AMNodeState.ACTIVE)
          .addTransition(AMNodeState.ACTIVE, AMNodeState.UNHEALTHY, AMNodeEventType.N_TURNED_UNHEALTHY)
          .addTransition(AMNodeState.UNHEALTHY, AMNodeState.RETIRED, AMNodeEventType.N_RETIRE)
          .installTopology();
}
