// Turns each OP_PEEK into the candidates of its cell, four cycles later. Over a run of cells it
// also finds the digits that fit one of them alone, and those that fit none.
module candidate_pipeline (
    input  wire         clk,
    input  wire         rst,
    input  wire [7:0]   side,
    // Each of these starts a run, and sets the digits that count as candidates in it.
    input  wire         focus_above,   // those above `floor`
    input  wire [7:0]   floor,
    input  wire         focus_hidden,  // those that fitted one cell alone in the last run
    input  wire         peek,
    input  wire [15:0]  peek_at,
    input  wire [225:0] taken,
    input  wire [13:0]  taken_weight,
    input  wire [225:0] house_used,
    output wire         busy,
    output wire         valid,
    output wire [15:0]  at,
    output wire [7:0]   count,
    output wire [7:0]   lowest,
    output wire [13:0]  weight,
    // Of the whole run, once `busy` has fallen.
    output reg          any_hidden,
    output reg          any_homeless
);
    reg [225:0] beyond_side, focus, once, twice;
    reg [3:0]   stages;
    reg [63:0]  cells;
    reg [27:0]  weights;

    wire [225:0] candidates = focus & ~taken;

    assign busy   = peek || stages != 0;
    assign valid  = stages[3];
    assign at     = cells[63:48];
    assign weight = weights[27:14];

    digit_census census (
        .clk(clk), .valid(stages[1]), .digits(candidates), .count(count), .lowest(lowest)
    );

    always @(posedge clk) begin
        stages  <= rst ? 4'd0 : {stages[2:0], peek};
        cells   <= {cells[47:0], peek_at};
        weights <= {weights[13:0], taken_weight};
        if (rst) beyond_side <= ~226'd1 << side;
        if (focus_above || focus_hidden) begin
            focus <= focus_hidden ? once & ~twice : ~226'd1 << floor & ~beyond_side;
            once  <= 0;
            twice <= 0;
        end else if (stages[1]) begin
            once  <= once | candidates;
            twice <= twice | once & candidates;
        end
        if (stages[2:1] == 2'b10) begin
            any_hidden   <= |(once & ~twice);
            any_homeless <= |(focus & ~once & ~house_used);
        end
    end
endmodule
