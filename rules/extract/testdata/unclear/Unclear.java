package unclear;

import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.yarn.state.*;

// Each class builds a table that cannot be known without running it.

enum S { A, B }
enum E { X, Y }

class ArcByProperty {
  static StateMachineFactory<Object, S, E, E> f = new StateMachineFactory<Object, S, E, E>(S.A).addTransition(S.A, S.B, E.X);
  static {
    if (Boolean.getBoolean("y")) f = f.addTransition(S.A, S.B, E.Y);
  }
}

class ArcByArgument {
  StateMachineFactory<Object, S, E, E> f;
  ArcByArgument(boolean y) {
    StateMachineFactory<Object, S, E, E> base = new StateMachineFactory<Object, S, E, E>(S.A).addTransition(S.A, S.B, E.X);
    f = base;
    if (y) f = base.addTransition(S.A, S.B, E.Y);
  }
}

class EventByProperty {
  static final Object F = new StateMachineFactory<Object, S, E, E>(S.A).addTransition(S.A, S.B, E.valueOf(System.getProperty("e")));
}

class SetByProperty {
  static final Set<E> EVENTS = EnumSet.of(E.X);
  static {
    if (Boolean.getBoolean("y")) EVENTS.add(E.Y);
  }
  static final Object F = new StateMachineFactory<Object, S, E, E>(S.A).addTransition(S.A, S.B, EVENTS);
}

class SetChangedByLibrary {
  static final Set<E> EVENTS = EnumSet.allOf(E.class);
  static {
    EVENTS.removeIf(e -> e.name().equals("X"));
  }
  static final Object F = new StateMachineFactory<Object, S, E, E>(S.A).addTransition(S.A, S.B, EVENTS);
}

class HookByProperty {
  @SuppressWarnings("unchecked")
  static final Object F = new StateMachineFactory<Object, S, E, E>(S.A)
      .addTransition(S.A, S.B, E.X, (SingleArcTransition<Object, E>) System.getProperties().get("hook"));
}

class Dropped {
  static final StateMachineFactory<Object, S, E, E> F = new StateMachineFactory<Object, S, E, E>(S.A).addTransition(S.A, S.B, E.X);
  static {
    F.addTransition(S.A, S.B, E.Y);
  }
}

class Endless {
  static StateMachineFactory<Object, S, E, E> f = new StateMachineFactory<>(S.A);
  static {
    for (int i = 0; i >= 0; i += 0) f = f.addTransition(S.A, S.B, E.X);
  }
}
