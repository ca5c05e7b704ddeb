package mill;

import org.apache.hadoop.yarn.state.*;

/** Builds its factory in the constructor. */
public class Hopper {
  enum State { EMPTY, FULL }
  enum Type { FILL, DRAIN }

  private final StateMachineFactory<Hopper, State, Type, Type> factory =
      new StateMachineFactory<Hopper, State, Type, Type>(State.EMPTY)
          .addTransition(State.EMPTY, State.FULL, Type.FILL)
          .addTransition(State.FULL, State.EMPTY, Type.DRAIN);
}
