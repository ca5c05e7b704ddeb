package mill;

import java.util.EnumSet;
import org.apache.hadoop.yarn.state.*;

/** Builds its factory with loops, a helper, a lambda and an anonymous class. */
public class Sluice {
  enum State { SHUT, OPEN }
  enum Type { RAISE, LOWER, OIL, PAINT }

  private static StateMachineFactory<Sluice, State, Type, Type> factory = new StateMachineFactory<>(State.SHUT);

  static {
    for (State state : State.values()) {
      for (Type type : EnumSet.of(Type.OIL, Type.PAINT)) {
        factory = ignore(factory, state, type);
      }
    }
    factory = factory
        .addTransition(State.SHUT, EnumSet.allOf(State.class), Type.RAISE, Sluice::raise)
        .addTransition(State.OPEN, State.SHUT, Type.LOWER, new SingleArcTransition<Sluice, Type>() {
          public void transition(Sluice sluice, Type event) {}
        });
  }

  private static StateMachineFactory<Sluice, State, Type, Type> ignore(
      StateMachineFactory<Sluice, State, Type, Type> factory, State state, Type type) {
    return factory.addTransition(state, state, type);
  }

  State raise(Type event) { return State.OPEN; }
}
