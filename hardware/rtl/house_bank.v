// The bit maps of all houses of one kind, in block RAM: the digits that each holds, its open
// cells, and the conflicts found in it.
//
// The outputs follow an operation by one cycle. In that cycle the changed maps are written back.
// A changed weight takes one more, so OP_BLAME must be followed by two cycles of OP_NONE.
module house_bank (
    input  wire         clk,
    input  wire [2:0]   op,
    input  wire [7:0]   house,
    input  wire [7:0]   position,
    input  wire         blamed,     // OP_BLAME is meant for this bank
    input  wire         given,      // OP_LOAD brings a digit
    input  wire [225:0] digit_bit,  // one cycle after `op`
    output reg  [225:0] used,
    output reg  [239:0] open,
    output reg  [11:0]  weight,
    output reg          fresh       // the outputs are left from an earlier puzzle
);
    `include "defs.vh"

    (* no_rw_check, ram_style = "block" *) reg [225:0] used_maps[0:255];
    (* no_rw_check, ram_style = "block" *) reg [239:0] open_maps[0:255];
    (* no_rw_check, ram_style = "block" *) reg [11:0]  weights[0:255];

    reg [7:0]   written;
    reg [239:0] position_bit;
    reg [11:0]  old_weight;
    reg         write_maps, read_weight, write_weight, fill;

    always @(posedge clk) begin
        write_maps   <= op == OP_LOAD || op == OP_PLACE || op == OP_UNDO;
        read_weight  <= op == OP_BLAME && blamed;
        write_weight <= op == OP_LOAD || read_weight;
        old_weight   <= weight;
        fill         <= op == OP_PLACE || (op == OP_LOAD && given);
        // Loading the first cell of a house wipes it, so that no time goes into clearing.
        fresh        <= op == OP_LOAD && position == 0;
        if (op != OP_NONE) begin
            used   <= used_maps[house];
            open   <= open_maps[house];
            weight <= weights[house];
        end
        if (op[2]) begin
            written      <= house;
            position_bit <= 240'd1 << position;
        end
        if (write_maps) begin
            used_maps[written] <= (fresh ? 226'd0 : used) & ~digit_bit | (fill ? digit_bit : 226'd0);
            open_maps[written] <= (fresh ? 240'd0 : open) & ~position_bit | (fill ? 240'd0 : position_bit);
        end
        if (write_weight) weights[written] <= write_maps ? 12'd0 : old_weight + {11'd0, ~&old_weight};
    end
endmodule
