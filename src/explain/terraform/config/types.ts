/** A constant, as the configuration spells it out. */
export type Literal =
  null | boolean | number | string | readonly Literal[] | { readonly [key: string]: Literal };

/** The value of an argument, a local or an output. */
export interface Expression {
  /** `modules/nodes/main.tf:14`, from the configuration folder. */
  readonly location: string;
  /**
   * What it refers to within its module, each once and in full: `var.ami`, `local.groups`,
   * `data.aws_ami.node.id`, `module.eks.cluster_name`, `aws_launch_template.this[0].id`.
   * A reference ends at the first index that is not a constant.
   */
  readonly references: readonly string[];
  /** The functions that it calls. */
  readonly functions: readonly string[];
  /** Present if the expression is a constant. It may be a secret. */
  readonly literal?: Literal;
  /** The members of an object that is written out, by key. */
  readonly members?: ReadonlyMap<string, Expression>;
  /** The items of a list that is written out. */
  readonly items?: readonly Expression[];
}

/** A block of any kind. A `dynamic "x"` block appears as a block `x` that has a `forEach`. */
export interface Block {
  readonly type: string;
  readonly labels: readonly string[];
  readonly location: string;
  readonly attributes: ReadonlyMap<string, Expression>;
  readonly blocks: readonly Block[];
  readonly forEach?: Expression;
}

export interface ModuleCall {
  readonly block: Block;
  readonly source: string | null;
  /** The version that `terraform init` installed, or else the one that the call pins exactly. */
  readonly version: string | null;
  /** Null if its files are not there to read. */
  readonly module: ConfigModule | null;
}

/** The files of one folder, with override files applied. */
export interface ConfigModule {
  /** Resources and data sources by their address in the module: `data.aws_ami.node`. */
  readonly resources: ReadonlyMap<string, Block>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  readonly locals: ReadonlyMap<string, Expression>;
  readonly variables: ReadonlyMap<string, Block>;
  readonly outputs: ReadonlyMap<string, Block>;
  /** By name and alias: `aws`, `aws.east`. */
  readonly providers: ReadonlyMap<string, Block>;
  /** False if a file could not be read, so that what is absent here may still exist. */
  readonly complete: boolean;
}

/** A part of the folder that could not be read. The rest is still of use. */
export interface ConfigProblem {
  readonly location: string;
  readonly message: string;
  readonly nextStep: string;
}

/** A configuration folder and the modules that it calls. */
export interface Configuration {
  readonly root: ConfigModule;
  /** From the dependency lock file, by namespace and name: `hashicorp/aws`. */
  readonly providerVersions: ReadonlyMap<string, string>;
  readonly problems: readonly ConfigProblem[];
}
